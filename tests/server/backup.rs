use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::*,
    durability::rejoin,
    server::{Server, failure_of},
    store::Store,
};

const DAMAGED: &str = "SQLite format 3\0, and then not much";

pub fn copy(store: &Store, command: &str, file: &Path) -> Value {
    let output = store.command(command).arg("--json").arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_backup_of_a_running_server_can_be_repeated_is_private_and_restores_on_either_engine() {
    let (store, folder) = (Store::new(), TempDir::new().unwrap());
    let (server, file) = (Server::at(&store, ""), folder.path().join("ночь 100% #1?.sqlite"));
    assert_eq!(copy(&store, "backup", &file)["tables"], 0);
    let mut clients = seat_people(&server, 2, json!({}));
    start(&mut clients);
    play(&mut clients, |room| room["table"]["stage"] == "meld");
    clients[0].send(json!({"say": "привет"}));
    clients[0].next("chat");
    assert_eq!(copy(&store, "backup", &file), json!({"tables": 1, "players": 0, "games": 0, "damaged": []}));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    for target in [Store::sqlite(), Store::postgres()] {
        assert_eq!(copy(&target, "restore", &file)["tables"], 1);
        assert!(failure_of(target.command("restore").arg(&file)).contains("holds tables or players already"));
        rejoin(&Server::at(&target, ""), &mut clients);
        assert!(clients[1].received.iter().any(|text| text.contains("привет")));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_backup_or_a_restore_that_fails_changes_nothing() {
    let (store, folder) = (Store::new(), TempDir::new().unwrap());
    let file = folder.path().join("backup");
    fs::write(&file, "notes").unwrap();
    assert!(failure_of(store.command("backup").arg(&file)).contains("holds something else"));
    fs::write(&file, DAMAGED).unwrap();
    assert!(failure_of(Store::sqlite().command("backup").arg(&file)).contains("No such file"));
    assert!(failure_of(store.command("restore").arg(&file)).contains("not a database"));
    assert_eq!(fs::read_to_string(&file).unwrap(), DAMAGED);
    assert!(failure_of(store.command("restore").arg(folder.path())).contains("No such file"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    let unused = Store::postgres();
    assert!(
        failure_of(unused.command("backup").arg(&file)).contains("no server of this release has run on it")
    );
    assert_eq!(
        unused.sql().texts("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'"),
        [""; 0]
    );

    let running = Store::sqlite();
    let _server = Server::at(&running, "");
    assert!(
        failure_of(store.command("restore").arg(running.data.path())).contains("another server is using it")
    );
    assert!(failure_of(running.command("backup").arg(running.file())).contains("a file of its own"));
}
