//! Cuts a wasm module in two, so that the first part can run while the second is on its way.
//!
//! The second part is one exported function, with every function that only it leads to. It has no state
//! of its own: it imports the first part's memory, table and globals, and the functions that both use.
//! Its imports are the first part's exports `0`, `1` and so on, under the empty module name.

use std::{collections::BTreeSet, convert::Infallible};

use wasm_encoder::{
    CodeSection, EntityType, ExportKind, ExportSection, FunctionSection, ImportSection, Module, TypeSection,
    reencode::{self, Reencode, RoundtripReencoder, utils},
};
use wasmparser::{ElementItems, ExternalKind, FunctionBody, Operator, Parser, Payload, TypeRef};

use super::Result;

type Reencoded<T = ()> = std::result::Result<T, reencode::Error>;

pub fn split(wasm: &[u8], entry: &str) -> Result<[Vec<u8>; 2]> {
    let whole = Whole::read(wasm, entry)?;
    let start = whole.entry.ok_or(format!("it exports no function {entry}"))?;
    let imported = (0..).zip(&whole.functions).filter(|(_, function)| function.body.is_none());
    let early = whole.reached_from(imported.map(|(index, _)| index).chain(whole.roots.clone()).collect());
    if early.contains(&start) {
        return Err(format!("{entry} is called from inside the module").into());
    }
    let late = &whole.reached_from(vec![start]) - &early;
    let called = late.iter().flat_map(|&index| &whole.function(index).calls).copied().collect();
    let shared: Vec<u32> = early.intersection(&called).copied().collect();

    let part = |order| Part { whole: &whole, entry, shared: &shared, order };
    let mut first = Module::new();
    part(whole.by_size(early)).parse_core_module(&mut first, Parser::new(0), wasm)?;
    let second = part(shared.iter().copied().chain(whole.by_size(late)).collect()).second(start)?;
    Ok([first.finish(), second.finish()])
}

struct Function<'a> {
    type_index: u32,
    /// None if it is imported.
    body: Option<FunctionBody<'a>>,
    calls: Vec<u32>,
}

#[derive(Default)]
struct Whole<'a> {
    types: TypeSection,
    functions: Vec<Function<'a>>,
    /// The tables, memories and globals, each with its index.
    state: Vec<(ExportKind, u32, EntityType)>,
    entry: Option<u32>,
    /// The other functions that can be called from outside, or through a pointer.
    roots: Vec<u32>,
}

impl<'a> Whole<'a> {
    fn read(wasm: &'a [u8], entry: &str) -> Result<Self> {
        let (mut whole, mut same) = (Whole::default(), RoundtripReencoder);
        let mut next_body = 0;
        let declared = |type_index| Function { type_index, body: None, calls: Vec::new() };
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(types) => same.parse_type_section(&mut whole.types, types)?,
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let TypeRef::Func(type_index) = import?.ty else {
                            return Err("it may import only functions".into());
                        };
                        whole.functions.push(declared(type_index));
                        next_body += 1;
                    }
                }
                Payload::FunctionSection(functions) => {
                    for type_index in functions {
                        whole.functions.push(declared(type_index?));
                    }
                }
                Payload::TableSection(tables) => {
                    for (index, table) in (0..).zip(tables) {
                        whole.state.push((ExportKind::Table, index, same.table_type(table?.ty)?.into()));
                    }
                }
                Payload::MemorySection(memories) => {
                    for (index, memory) in (0..).zip(memories) {
                        whole.state.push((ExportKind::Memory, index, same.memory_type(memory?)?.into()));
                    }
                }
                Payload::GlobalSection(globals) => {
                    for (index, global) in (0..).zip(globals) {
                        whole.state.push((ExportKind::Global, index, same.global_type(global?.ty)?.into()));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        match export? {
                            export if export.kind != ExternalKind::Func => {}
                            export if export.name == entry => whole.entry = Some(export.index),
                            export => whole.roots.push(export.index),
                        }
                    }
                }
                Payload::StartSection { func, .. } => whole.roots.push(func),
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(functions) = element?.items else {
                            return Err("it may not use reference types".into());
                        };
                        for function in functions {
                            whole.roots.push(function?);
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let function = &mut whole.functions[next_body];
                    for operator in body.get_operators_reader()? {
                        if let Operator::Call { function_index } = operator? {
                            function.calls.push(function_index);
                        }
                    }
                    function.body = Some(body);
                    next_body += 1;
                }
                _ => {}
            }
        }
        Ok(whole)
    }

    fn function(&self, index: u32) -> &Function<'a> {
        &self.functions[index as usize]
    }

    /// Imports come first, as they must. Functions of one size are often alike, and compress better together.
    fn by_size(&self, functions: BTreeSet<u32>) -> Vec<u32> {
        let mut order = Vec::from_iter(functions);
        order.sort_by_key(|&index| self.function(index).body.as_ref().map(|body| body.as_bytes().len()));
        order
    }

    fn reached_from(&self, mut pending: Vec<u32>) -> BTreeSet<u32> {
        let mut reached = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if reached.insert(index) {
                pending.extend(&self.function(index).calls);
            }
        }
        reached
    }
}

/// Writes one of the parts. As a [`Reencode`] it turns the whole module into the first.
struct Part<'a> {
    whole: &'a Whole<'a>,
    entry: &'a str,
    shared: &'a [u32],
    /// The part's functions, by their indexes in the whole module.
    order: Vec<u32>,
}

impl Part<'_> {
    fn second(mut self, start: u32) -> Reencoded<Module> {
        let (whole, mut imports) = (self.whole, ImportSection::new());
        let functions =
            self.shared.iter().map(|&index| EntityType::Function(whole.function(index).type_index));
        for (name, entity) in functions.chain(whole.state.iter().map(|state| state.2)).enumerate() {
            imports.import("", &name.to_string(), entity);
        }
        let (mut functions, mut exports) = (FunctionSection::new(), ExportSection::new());
        let (mut code, mut module) = (CodeSection::new(), Module::new());
        self.declare(self.shared.len(), &mut functions);
        self.define(self.shared.len(), &mut code)?;
        exports.export(self.entry, ExportKind::Func, self.function_index(start)?);
        module.section(&whole.types).section(&imports).section(&functions).section(&exports).section(&code);
        Ok(module)
    }

    fn declare(&self, skipped: usize, functions: &mut FunctionSection) {
        let own = self.order[skipped..].iter().map(|&index| self.whole.function(index));
        for function in own.filter(|function| function.body.is_some()) {
            functions.function(function.type_index);
        }
    }

    fn define(&mut self, skipped: usize, code: &mut CodeSection) -> Reencoded {
        let own = self.order[skipped..].iter().filter_map(|&index| self.whole.function(index).body.clone());
        own.collect::<Vec<_>>().into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }
}

impl Reencode for Part<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        let place = self.order.iter().position(|&index| index == old);
        Ok(place.expect("a part holds or imports every function that it names") as u32)
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        _: wasmparser::FunctionSectionReader,
    ) -> Reencoded {
        self.declare(0, functions);
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, _: wasmparser::CodeSectionReader) -> Reencoded {
        self.define(0, code)
    }

    fn parse_export_section(
        &mut self,
        exports: &mut ExportSection,
        old: wasmparser::ExportSectionReader,
    ) -> Reencoded {
        for export in old {
            let export = export?;
            if export.name != self.entry {
                utils::parse_export(self, exports, export)?;
            }
        }
        for (name, &index) in self.shared.iter().enumerate() {
            exports.export(&name.to_string(), ExportKind::Func, self.function_index(index)?);
        }
        for (name, &(kind, index, _)) in (self.shared.len()..).zip(&self.whole.state) {
            exports.export(&name.to_string(), kind, index);
        }
        Ok(())
    }
}
