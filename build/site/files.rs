//! A folder of files, held in memory.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

/// Contents by name. A name has `/` between its folders on every system.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The name and path of every file under a folder, hidden ones apart.
pub fn list(folder: &Path) -> io::Result<BTreeMap<String, PathBuf>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            found.extend(list(&path)?.into_iter().map(|(inner, path)| (format!("{name}/{inner}"), path)));
        } else {
            found.insert(name, path);
        }
    }
    Ok(found)
}

pub fn read(folder: &Path) -> io::Result<Files> {
    list(folder)?.into_iter().map(|(name, path)| Ok((name, fs::read(path)?))).collect()
}

/// Makes `folder` hold just these files. If it does already, it is left alone, so that nothing is rebuilt.
pub fn write(folder: &Path, files: &Files) -> super::Result<()> {
    if let Ok(old) = read(folder) {
        if old == *files {
            return Ok(());
        }
        if !old.is_empty() && !old.contains_key("index.html") {
            return Err(
                format!("{} holds something other than a site; move it away", folder.display()).into()
            );
        }
        fs::remove_dir_all(folder)?;
    }
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(())
}
