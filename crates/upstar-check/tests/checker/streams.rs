//! A certificate that is read as a stream, on any number of threads, gets the verdict of the whole.

use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use upstar_check::certificate::{Interruption, Verdict, check_stream};

use crate::verdict;

/// That each heap up to `last` has its own nim value in the game of taking one or two.
fn lines(last: usize) -> Vec<String> {
    let mut lines = vec![
        "upstar certificate 4".into(),
        "ending normal".into(),
        "rules 1 = takes 1:3 2:3".into(),
    ];
    for heap in 1..=last {
        lines.push(format!("position 1 = 1 {heap}"));
        lines.push(format!("value 1 = *{}", heap % 3));
    }
    lines.push(format!("claim nim_value *{} of 1 by . .", last % 3));
    lines.push("end".into());
    lines
}

fn streamed(text: &str, threads: usize) -> Verdict {
    check_stream(&mut text.as_bytes(), threads, &|_| Ok(())).unwrap()
}

#[test]
fn every_line_is_some_threads_share() {
    let whole = lines(6000);
    assert!(streamed(&whole.join("\n"), 3).is_ok());
    // Each of these is a line `value`, and they go to one thread after another.
    for index in (9000..9008).step_by(2).chain([4, whole.len() - 3]) {
        let mut changed = whole.clone();
        changed[index] = "value 1 = *7".into();
        let text = changed.join("\n");
        assert_eq!(verdict(&text).unwrap_err().line, index + 1);
        for threads in 1..=4 {
            assert_eq!(streamed(&text, threads), verdict(&text));
        }
    }
}

#[test]
fn a_stream_may_be_cut_off_or_go_on_too_long() {
    let whole = lines(6000).join("\r\n");
    for text in [
        &whole[..whole.len() - 3],
        &whole[..100_000],
        &format!("{whole}\nend"),
    ] {
        assert!(verdict(text).is_err());
        assert_eq!(streamed(text, 2), verdict(text));
    }
}

#[test]
fn an_input_that_fails_gives_no_verdict() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let text = lines(6000).join("\n");
    for threads in [1, 2] {
        let input = &mut BufReader::new(text.as_bytes().chain(Broken));
        let result = check_stream(input, threads, &|_| Ok(()));
        assert!(matches!(result, Err(Interruption::Unreadable(_))));
    }
}

#[test]
fn labels_that_are_used_again_take_no_more_memory() {
    let most_bytes = |count: usize| {
        let lemma = "position 1 = 1 .\nlemma 1 = left wins 1 + *0 :\n";
        let text = format!(
            "upstar certificate 4\nending normal\nrules 1 = cram\n{}\
             claim winners ? left of 1 by 1\nend\n",
            lemma.repeat(count)
        );
        let most = AtomicUsize::new(0);
        let budget = |bytes| {
            // A line that goes on past a block is announced apart from what is held.
            if bytes < 1 << 16 {
                most.fetch_max(bytes, Relaxed);
            }
            assert!(bytes < 1 << 18);
            Ok(())
        };
        check_stream(&mut text.as_bytes(), 1, &budget)
            .unwrap()
            .unwrap();
        most.into_inner()
    };
    assert!((1..10_000).contains(&most_bytes(50_000)));
}

#[test]
fn an_endless_line_meets_the_limit() {
    let input = &mut BufReader::new(io::repeat(b'1'));
    let budget = |bytes| match bytes {
        ..10_000_000 => Ok(()),
        _ => Err(upstar_check::Stopped),
    };
    let result = check_stream(input, 2, &budget);
    assert!(matches!(result, Err(Interruption::Stopped)));
}
