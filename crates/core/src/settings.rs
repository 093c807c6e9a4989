//! Names and values, as a user has typed them for a world's parameters.

use crate::{Input, Parameter, ParameterKind, World};

/// Choices come first, since a parameter may come into being only through one.
pub fn as_inputs<'typed>(
    settings: impl IntoIterator<Item = &'typed (String, String)>,
    world: &impl World,
) -> Vec<Input> {
    let mut settings = Vec::from_iter(settings);
    settings.sort_by_key(|(name, _)| !is_choice(name, world));
    settings.into_iter().map(|(name, value)| Input::set(name, value)).collect()
}

/// Whether `world` has a parameter called `name` that is one of a few.
pub fn is_choice(name: &str, world: &impl World) -> bool {
    let declared = Parameter::find(world.parameters().into_iter().map(|it| it.0), name);
    declared.is_ok_and(|parameter| matches!(parameter.kind, ParameterKind::Choice(_)))
}
