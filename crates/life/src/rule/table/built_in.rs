//! The tables that need no file. Their states are numbered as in Golly, so that patterns can be exchanged.
//! Documents do not carry them, so they must never change.

use std::sync::{Arc, LazyLock};

use super::{Origin, RuleTable};
use crate::rule::names::are_alike;

type BuiltIn = LazyLock<Arc<RuleTable>>;

static TABLES: [(&str, BuiltIn); 2] = [
    ("WireWorld", LazyLock::new(|| read("WireWorld", include_str!("wireworld.rule")))),
    ("Langtons-Ant", LazyLock::new(|| read("Langtons-Ant", include_str!("langtons-ant.rule")))),
];

pub fn named(name: &str) -> Option<Arc<RuleTable>> {
    TABLES.iter().find(|(own, _)| are_alike(own, name)).map(|(_, table)| Arc::clone(table))
}

fn read(name: &str, text: &str) -> Arc<RuleTable> {
    RuleTable::read(text, text, name, Origin::BuiltIn)
        .expect("a test reads each built-in table")
        .into()
}
