//! `upstar prove` and `upstar check`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use upstar_check::certificate::Rejection;

use super::failure::Failure;
use super::files;
use super::shell::Shell;

const REJECTED: u8 = 1;
const LONGEST: usize = 4095 << 20;

pub(super) fn prove(shell: &mut Shell, question: &str, file: &Path) -> Result<(), Failure> {
    let output = super::output::Output::new(file, &[])?;
    let proof = shell.request(question, |session, style, budget| {
        session.prove(question, style, budget)
    })?;
    output.write(proof.text.as_bytes())?;
    match (output.is_standard(), shell.json) {
        (true, _) => Ok(()),
        (false, true) => shell.print(
            &json!({"input": question, "result": proof.answer, "file": file.to_string_lossy()})
                .to_string(),
        ),
        (false, false) => shell.print(&proof.answer),
    }
}

pub(super) fn check(shell: &mut Shell, file: &Path) -> Result<u8, Failure> {
    let text = files::read(file, LONGEST.min(shell.limits.memory))?;
    match shell.request("", |session, _, budget| session.check(&text, budget))? {
        Ok(claim) if shell.json => {
            let report = json!({"valid": true, "claim": claim.statement(), "notes": claim.notes()});
            shell.print(&report.to_string()).map(|()| 0)
        }
        Ok(claim) => {
            let lines = [
                vec![format!("Proved: {}", claim.statement())],
                claim.notes(),
            ]
            .concat();
            shell.print(&lines.join("\n")).map(|()| 0)
        }
        Err(Rejection { line, cause }) => {
            let _ = writeln!(
                io::stderr(),
                "rejected: {}, line {line}: {cause}",
                file.display()
            );
            if shell.json {
                // The status must tell of the rejection even if nobody reads this.
                let _ =
                    shell.print(&json!({"valid": false, "line": line, "error": cause}).to_string());
            }
            Ok(REJECTED)
        }
    }
}
