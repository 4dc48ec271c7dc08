//! Shortens the names by which a wasm module calls its script. wasm-bindgen ends each in a hash, which
//! does not compress.

use std::convert::Infallible;

use wasm_encoder::{
    ImportSection, Module,
    reencode::{self, Reencode},
};
use wasmparser::{ImportSectionReader, Parser};

use super::Result;

/// The module and its script, with the imports renamed in both.
pub fn shorten(wasm: &[u8], script: &[u8]) -> Result<[Vec<u8>; 2]> {
    let (mut renamer, mut module) = (Renamer { script: str::from_utf8(script)?.into() }, Module::new());
    renamer.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok([module.finish(), renamer.script.into()])
}

struct Renamer {
    script: String,
}

impl Reencode for Renamer {
    type Error = Infallible;

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        old: ImportSectionReader,
    ) -> std::result::Result<(), reencode::Error> {
        for (number, import) in old.into_imports().enumerate() {
            let import = import?;
            let (key, short) = (format!(" {}:", import.name), format!("_{number}"));
            let name = if self.script.contains(&key) { &short } else { import.name };
            self.script = self.script.replace(&key, &format!(" {short}:"));
            imports.import(import.module, name, self.entity_type(import.ty)?);
        }
        Ok(())
    }
}
