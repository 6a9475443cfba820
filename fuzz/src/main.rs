//! Feeds one reader, which `READER` names, with any bytes. Nothing may panic, a printed value must read
//! back, and the engine must agree with whatever the checker of certificates accepts.

#![no_main]

#[path = "../../crates/upstar/tests/suite/certificates/law/mod.rs"]
mod law;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde_json::{Value as Json, json};
use upstar_api::Session;
use upstar_value::{Budget, Counters, Halt, Platform};

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

/// It ends a request after a few polls, so that the time goes to reading.
struct Impatient(AtomicU32);

impl Platform for Impatient {
    fn poll(&self, _: &Counters) -> Result<(), Halt> {
        if self.0.fetch_add(1, Relaxed) < 12 {
            Ok(())
        } else {
            Err(Halt::Time)
        }
    }
}

fn ask(request: Json) -> Result<Json, upstar_api::Error> {
    Session::default().respond(&request, &Budget::new(&Impatient(0.into()), 64 << 20))
}

fn evaluate(expression: &str) {
    let Ok(report) = ask(json!({"command": "eval", "expression": expression})) else {
        return;
    };
    if report["kind"] == "game" || report["kind"] == "number" {
        match ask(json!({"command": "eval", "expression": report["result"]})) {
            Ok(again) => assert_eq!(again["result"], report["result"]),
            Err(error) => assert_ne!(
                error.kind(),
                upstar_api::ErrorKind::Input,
                "{report}: {error}"
            ),
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let apply = |calls: &[&str]| {
        evaluate(&calls[bytes.len() % calls.len()].replace(
            '@',
            &format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        ))
    };
    match READER.as_str() {
        "expressions" => evaluate(&text),
        "boards" => apply(&[
            "domineering(@)",
            "amazons(@)",
            "push(@)",
            "ski_jumps(@)",
            "go(@)",
            "outcome(hex(@))",
            "outcome(y(@))",
            "nogo(@)",
            "fox_and_geese(@)",
            "nimstring(@)",
            "nimstring(2, 2, @)",
        ]),
        "graphs" => apply(&[
            "snort(@)",
            "hackenbush(@)",
            "token(@, 0)",
            "arc_kayles(@)",
            "nimstring(@)",
        ]),
        "codes" => apply(&[
            "octal(@)(9)",
            "period(octal(@))",
            "quotient_order(octal(@), 5)",
        ]),
        "rules" => {
            let position = ["5", "2, 3", "\"xo.|.ox\"", "\"xo.o\"", "\"0-1 1-2\""][bytes.len() % 5];
            drop(ask(
                json!({"command": "solve", "position": format!("load(\"f\")({position})"), "files": {"f": text}}),
            ));
        }
        "go" => drop(ask(
            json!({"command": "go", "bytes": true, "record": bytes.iter().copied().map(char::from).collect::<String>()}),
        )),
        "certificates" => {
            // Bytes that do not look like a certificate are the decisions that build one.
            let is_literal = text.starts_with(upstar_check::certificate::HEADING);
            law::examine(&if is_literal {
                text.to_string()
            } else {
                law::certificate(bytes)
            });
        }
        other => panic!("there is no reader {other}"),
    }
});
