//! Names that are made while the program runs.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// Keeps `name` for as long as the program runs, so that a world that is made at run time can declare a
/// [`Parameter`](crate::Parameter), an [`Action`](crate::Action), a [`Tool`](crate::Tool) or a measure by it.
///
/// Each distinct text is kept once, however often it is given. So it suits names and help, and not
/// text that changes with every step.
///
/// ```
/// # use ghostline_core::{Measures, Parameter, keep_name, keep_names};
/// let species = [String::from("fox"), String::from("hare")];
/// let choice = Parameter::choice("species", keep_names(&species), "Which one to follow");
/// assert!(choice.parse("hare").is_ok());
///
/// let count = keep_name(&format!("{}-count", species[0]));
/// assert!(Measures::new().with(count, 7).get("fox-count").is_some());
/// assert!(std::ptr::eq(count, keep_name("fox-count")));
/// ```
pub fn keep_name(name: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(name).copied().unwrap_or_else(|| {
        let new: &'static str = name.to_owned().leak();
        kept.insert(new);
        new
    })
}

/// Like [`keep_name`], for a list such as a parameter's choices.
pub fn keep_names(names: &[impl AsRef<str>]) -> &'static [&'static str] {
    static KEPT: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
    let names: Vec<_> = names.iter().map(|name| keep_name(name.as_ref())).collect();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(&names[..]).copied().unwrap_or_else(|| {
        let new: &'static [&str] = names.leak();
        kept.insert(new);
        new
    })
}

/// Like [`keep_name`], for a list of any type. Lists with the same `spelling` must be equal.
pub(crate) fn keep_list<Item: Send + Sync + 'static>(
    spelling: &[u8],
    items: Vec<Item>,
) -> &'static [Item] {
    type List = &'static (dyn Any + Send + Sync);
    static KEPT: Mutex<BTreeMap<(TypeId, Vec<u8>), List>> = Mutex::new(BTreeMap::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (TypeId::of::<Item>(), spelling.to_vec());
    let list = *kept.entry(key).or_insert_with(|| Box::leak(Box::new(items)));
    list.downcast_ref::<Vec<Item>>().map_or(&[], Vec::as_slice)
}
