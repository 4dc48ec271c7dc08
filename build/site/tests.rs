use super::{Result, files::Files, release};

fn try_release(changes: &[(&str, &str)]) -> Result<Files> {
    let worker = format!("const RELEASE = {};", release::PLACEHOLDER);
    let site = [
        ("index.html", r#"<link data-trunk rel="rust" /><script src="assets/boot.js"></script>"#),
        ("assets/boot.js", "// Starts.\nstart( 1 );"),
        ("assets/page.js", ""),
        ("assets/page_bg.wasm", "\0pass\0suit.*"),
        ("game.js", ""),
        ("locales/en.json", r#"{"loader.retry": "Retry", "loader.title": "Pinochle", "pass": "Pass"}"#),
        ("server.json", r#"{ "online": false }"#),
        ("sw.js", &worker),
    ];
    release::finish(site.iter().chain(changes).map(|&(name, text)| (name.into(), text.into())).collect())
}

fn release(changes: &[(&str, &str)]) -> Files {
    try_release(changes).unwrap()
}

fn name_of<'a>(site: &'a Files, end: &str) -> &'a str {
    site.keys().find(|name| name.ends_with(end)).unwrap()
}

fn text<'a>(site: &'a Files, end: &str) -> &'a str {
    str::from_utf8(&site[name_of(site, end)]).unwrap()
}

#[test]
fn the_page_and_the_service_worker_name_the_renamed_assets() {
    let site = release(&[]);
    let (boot, english) = (name_of(&site, "/boot.js"), name_of(&site, "/en.json"));
    let (glue, page) = (name_of(&site, "/page.js"), name_of(&site, "/page_bg.wasm"));
    assert!(boot.starts_with("assets-"));
    assert_eq!(text(&site, "index.html"), format!(r#"<script src="{boot}"></script>"#));
    assert!(text(&site, "sw.js").contains(&format!(r#""files":["{boot}","{glue}","{page}","index.html"]"#)));
    assert!(text(&site, "sw.js").contains(&format!(r#""catalogues":["{english}"]"#)));
}

#[test]
fn the_assets_are_renamed_only_when_they_change() {
    let old = release(&[]);
    assert_eq!(old, release(&[("assets/boot.js", "start(1); // Another comment.")]));
    assert_ne!(name_of(&old, "/boot.js"), name_of(&release(&[("assets/boot.js", "start(2);")]), "/boot.js"));
    let new_page = release(&[("index.html", "<p>")]);
    assert_eq!(name_of(&old, "/boot.js"), name_of(&new_page, "/boot.js"));
    assert_ne!(old["sw.js"], new_page["sw.js"]);
}

#[test]
fn scripts_become_ascii_without_comments() {
    let site = release(&[("game.js", r#"say( "Да 🂡" ); // Yes."#)]);
    assert_eq!(text(&site, "game.js"), r#"say("\u0414\u0430 \ud83c\udca1");"#);
}

#[test]
fn imports_are_numbered_alike_in_the_program_and_its_script() {
    let script =
        ("assets/page.js", "use(imports.__wbg_log_0123456789abcdef, imports.__wbg_now_fedcba9876543210);");
    let program = ("assets/page_bg.wasm", "\0pass\0suit.*\0__wbg_now_fedcba9876543210\0_aaaaaaaaaaaaaaaa");
    let site = release(&[script, program]);
    assert_eq!(
        text(&site, "/page.js"),
        "use(imports.__wbg_log_0000000000000000,imports.__wbg_now_0000000000000001);"
    );
    assert!(text(&site, "/page_bg.wasm").ends_with("__wbg_now_0000000000000001\0_aaaaaaaaaaaaaaaa"));
    let error = try_release(&[("assets/lone_bg.wasm", "")]).unwrap_err();
    assert_eq!(error.to_string(), "the site has no assets/lone.js");
}

#[test]
fn imported_style_sheets_are_joined_in_order() {
    let all = ("css/all.css", "@import \"b.css\";\n@import \"a.css\";\n");
    let site = release(&[("css/a.css", "a { top: 0 }"), all, ("css/b.css", "b { top: 1px }")]);
    assert_eq!(text(&site, "all.css"), "b{top:1px}a{top:0}");
    assert!(!site.contains_key("css/a.css"));
    assert!(try_release(&[all]).unwrap_err().to_string().contains(".css is missing"));
}

#[test]
fn individual_transforms_and_fallback_values_are_kept() {
    let sheet = "a{translate:1px 2px;transform:rotate(1deg);scale:2;height:9vh;height:9dvh;width:max(1px,2cqw + 1px)}";
    assert_eq!(text(&release(&[("a.css", sheet)]), "a.css"), sheet);
}

#[test]
fn a_new_language_reaches_the_scripts_with_english_in_its_gaps() {
    let german = ("locales/de.json", r#"{"loader.title": "Binokel"}"#);
    let site = release(&[german, ("game.js", "use({ /* texts: loader. */ });")]);
    assert_eq!(
        text(&site, "game.js"),
        r#"use({...{"de":{"retry":"Retry","title":"Binokel"},"en":{"retry":"Retry","title":"Pinochle"}}});"#
    );
    assert_eq!(text(&site, "/locales/de.json"), r#"{"pass":"Pass"}"#);
    let error = try_release(&[("game.js", "use({ /* texts: lodaer. */ });")]).unwrap_err();
    assert_eq!(error.to_string(), "game.js: no key begins with \"lodaer.\"");
}
