//! The rules between two.

use ghostline_core::{InputError, text::excerpt};

use super::{Counts, Form, Rule, parse_with_grid};

/// Every B/S rule that has all the counts of `least` and none that `greatest` lacks, on their grid.
pub fn between(least: &str, greatest: &str) -> Result<Vec<String>, InputError> {
    let [least, greatest] = [least, greatest].map(|typed| {
        let spelled =
            parse_with_grid(typed.trim()).map_err(|(_, error)| InputError::refused(error))?;
        let Form::Counts(Counts { birth, survival }) = spelled.rule.form else {
            return Err(InputError::refused(format!(
                "a range needs B/S rules, and `{}` is not one",
                excerpt(typed)
            )));
        };
        Ok((u32::from(birth) << 9 | u32::from(survival), spelled))
    });
    let ((required, least), (allowed, greatest)) = (least?, greatest?);
    if required & !allowed != 0 || least.rule.states != greatest.rule.states {
        let reason = format!(
            "{} must have every count of {}, and as many states",
            greatest.rule, least.rule
        );
        return Err(InputError::refused(reason));
    }
    let suffix = greatest.grid.or(least.grid).map(|grid| format!(":{grid}")).unwrap_or_default();
    let spell = |counts: u32| {
        let form =
            Form::Counts(Counts { birth: (counts >> 9) as u16, survival: counts as u16 & 0x1ff });
        format!("{}{suffix}", Rule { form, states: least.rule.states })
    };
    Ok((required..=allowed)
        .filter(|it| it & required == required && it & !allowed == 0)
        .map(spell)
        .collect())
}
