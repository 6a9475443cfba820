//! A census that another program is reading, and one on a disk without locks.

use std::io::{BufRead, BufReader};

use rusqlite::Connection;

use crate::folder::Folder;

/// A program in the middle of reading the census.
fn reader(folder: &Folder) -> Connection {
    let connection = Connection::open(folder.path("census")).unwrap();
    connection.execute_batch("BEGIN").unwrap();
    connection
        .query_row("SELECT COUNT(*) FROM counts", [], |_| Ok(()))
        .unwrap();
    connection
}

#[test]
fn a_sweep_and_a_merge_wait_for_a_reader() {
    let folder = Folder::new();
    folder.run("census push --max-size 2 --db census");
    folder.run("census shove --max-size 2 --db shard");
    for line in [
        "census push --max-size 5 --db census",
        "merge --db census shard",
    ] {
        let reader = reader(&folder);
        assert_eq!(folder.run(&format!("{line} --time-limit 0.1")).status, 3);
        let mut child = folder.command(line).spawn().unwrap();
        let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
        let notice = notices.next().unwrap().unwrap();
        assert!(notice.starts_with("waiting for another program"));
        drop(reader);
        assert!(child.wait().unwrap().success());
    }
    assert!(folder.run("query census").output.contains("377 positions"));
}

#[test]
fn a_reader_that_comes_during_a_sweep_costs_it_nothing() {
    let folder = Folder::new();
    let line = "census clobber --board 3x4 --positions --threads 2 --db";
    let expected = folder.run(&format!("{line} alone")).output;
    folder.run("census push --max-size 1 --db census");
    let mut child = folder.command(&format!("{line} census")).spawn().unwrap();
    let reader = loop {
        let reader = reader(&folder);
        if reader.query_row("SELECT COUNT(*) FROM sweeps", [], |row| row.get(0)) == Ok(2) {
            break reader;
        }
    };
    // The notice comes when the sweep can go no further, unless it had ended before the reader
    // came.
    let mut notices = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    notices.find(|notice| notice.starts_with("waiting"));
    drop(reader);
    assert_eq!(
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(),
        expected
    );
    assert_eq!(
        folder.run("query census values --ruleset clobber").output,
        folder.run("query alone values").output
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_disk_without_locks_is_named_as_the_cause() {
    const REFUSE_LOCKS: &str = "
        #include <errno.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        enum { GET_LOCK = 5, WAIT_FOR_LOCK = 7 };
        int fcntl(int file, int command, long argument) {
            if (command < GET_LOCK || command > WAIT_FOR_LOCK)
                return syscall(SYS_fcntl, file, command, argument);
            errno = CAUSE;
            return -1;
        }
        int fcntl64(int file, int command, long argument) {
            return fcntl(file, command, argument);
        }";
    let folder = Folder::new();
    folder.write("locks.c", REFUSE_LOCKS);
    folder.run("census push --max-size 1 --db old");
    // NFS without its lock service gives the first, and Lustre without its option the second.
    for cause in ["ENOLCK", "ENOSYS"] {
        let compile = format!(
            "cc -shared -fPIC -DCAUSE={cause} locks.c -o locks.so && export LD_PRELOAD=./locks.so"
        );
        for line in [
            "census push --max-size 2 --db new",
            "census push --max-size 2 --db old",
            "query old",
        ] {
            let run = folder.run_after(&compile, line);
            assert!(
                run.status == 2 && run.errors.contains("no file locks"),
                "{cause}, {line}: {run:?}"
            );
        }
    }
}
