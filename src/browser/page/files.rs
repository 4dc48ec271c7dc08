//! Saving a file to the player's device, and reading one from it.

use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReader, HtmlAnchorElement, HtmlInputElement, Url};

use super::{
    globals::{callback, document},
    inbox,
};
use crate::client::{FileTooLarge, Input};

pub fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let file = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&file)?);
    link.set_download(name);
    link.click();
    Ok(())
}

pub fn pick(max_bytes: usize) -> Result<(), JsValue> {
    let picker: HtmlInputElement =
        document().get_element_by_id("picker").ok_or("the page has no picker")?.unchecked_into();
    // Else choosing the same file again, after correcting it, would fire no event.
    picker.set_value("");
    let source = picker.clone();
    picker.set_onchange(Some(&callback(move |_| _ = read(&source, max_bytes))));
    picker.click();
    Ok(())
}

fn read(picker: &HtmlInputElement, max_bytes: usize) -> Result<(), JsValue> {
    let file = picker.files().and_then(|files| files.get(0)).ok_or("no file was chosen")?;
    if file.size() > max_bytes as f64 {
        inbox::send(Input::File(Err(FileTooLarge)));
        return Ok(());
    }
    let reader = FileReader::new()?;
    let source = reader.clone();
    reader.set_onloadend(Some(&callback(move |_| {
        inbox::send(Input::File(Ok(source
            .result()
            .ok()
            .and_then(|text| text.as_string())
            .unwrap_or_default())));
    })));
    // This decodes UTF-8, or UTF-16 where a byte order mark says so.
    reader.read_as_text(&file)
}
