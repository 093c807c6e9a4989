//! Puts a module's functions in the order of their names, which makes its download about 6% smaller.
//!
//! The instances of one generic function then lie side by side, where gzip finds what they share.
//! wasm-bindgen leaves them in the order of their sizes.

use std::collections::HashMap;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

struct Order {
    /// The imported functions have the first indices, and keep them.
    imported: u32,
    /// For each new place among the module's own functions, the old one.
    old_places: Vec<usize>,
    /// And the other way round.
    new_places: Vec<u32>,
}

/// The `module` must have its names. They are dropped, with every other custom section.
pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(section) => own = section.count() as usize,
            Payload::CustomSection(section) => names.extend(function_names(&section)?),
            _ => {}
        }
    }
    let mut old_places: Vec<usize> = (0..own).collect();
    old_places.sort_by_key(|&place| names.get(&(imported + place as u32)));
    let mut new_places = vec![0; own];
    old_places.iter().zip(0..).for_each(|(&old, new)| new_places[old] = new);

    let mut reordered = Module::new();
    Order { imported, old_places, new_places }.parse_core_module(
        &mut reordered,
        Parser::new(0),
        module,
    )?;
    Ok(reordered.finish())
}

fn function_names<'module>(
    section: &CustomSectionReader<'module>,
) -> Result<Vec<(u32, &'module str)>> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(Vec::new()) };
    for part in parts {
        if let Name::Function(names) = part? {
            return names
                .into_iter()
                .map(|naming| Ok(naming.map(|it| (it.index, it.name))?))
                .collect();
        }
    }
    Ok(Vec::new())
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(old
            .checked_sub(self.imported)
            .map_or(old, |place| self.imported + self.new_places[place as usize]))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.old_places.iter().for_each(|&place| _ = out.function(types[place]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.old_places
            .clone()
            .into_iter()
            .try_for_each(|place| self.parse_function_body(out, bodies[place].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
