//! Imports run one way: each module of `src` may use only those that `docs/architecture.md` gives it.

use std::{collections::BTreeSet, fs, path::Path};

/// The first names of the paths that follow `crate::`, as in `crate::{a::B, c::{D, E}}`.
fn modules_used(source: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts_path = true;
        for (index, sign) in rest.char_indices() {
            match sign {
                '{' => depth += 1,
                '}' => depth -= 1,
                ',' => starts_path = depth == 1,
                _ if starts_path && sign.is_alphabetic() => {
                    names.extend(
                        rest[index..]
                            .split(|c: char| !c.is_alphanumeric() && c != '_')
                            .next()
                            .map(Into::into),
                    );
                    starts_path = false;
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// All but the tests.
fn source_of(path: &Path) -> String {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| name == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none_or(|extension| extension != "rs") => String::new(),
        Err(_) => fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into(),
    }
}

#[test]
fn each_module_uses_just_the_earlier_ones_that_the_docs_list() {
    let docs = fs::read_to_string("docs/architecture.md").unwrap();
    let mut earlier = BTreeSet::new();
    for row in docs.lines().filter_map(|line| line.strip_prefix("| `src/")) {
        let (path, listed) =
            (row.split('`').next().unwrap(), row.trim_end_matches('|').rsplit('|').next().unwrap());
        let name = path.trim_end_matches(".rs");
        let listed: BTreeSet<&str> = listed.split([',', ' ']).filter(|name| !name.is_empty()).collect();
        let used = modules_used(&source_of(&Path::new("src").join(path)));
        let used: BTreeSet<&str> = used.iter().map(String::as_str).filter(|&used| used != name).collect();
        assert_eq!(used, listed, "{name}");
        assert!(used.is_subset(&earlier), "{name} uses a later module");
        earlier.insert(name);
    }
    let stems =
        fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path().file_stem().unwrap().to_owned());
    let unlisted: Vec<_> = stems
        .filter(|stem| stem != "lib" && stem != "bin" && !earlier.contains(stem.to_str().unwrap()))
        .collect();
    assert!(unlisted.is_empty(), "{unlisted:?}");
}
