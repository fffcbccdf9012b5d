//! Command lines in the manner of LLVM's tools.

use std::ffi::OsString;
use std::io::Write;

use clap::{Arg, value_parser};
use clap_complete::Shell;

/// Parses the command line. As in LLVM's tools, a long option may have one dash or two. A
/// mistake ends the process with status 1.
pub fn parse_arguments<T: clap::Parser>() -> T {
    T::from_arg_matches(&match_arguments(T::command())).unwrap_or_else(|error| exit_with(&error))
}

pub(super) fn match_arguments(command: clap::Command) -> clap::ArgMatches {
    let completions = Arg::new("completions")
        .long("completions")
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .help("Print a script that completes this program's options, and stop");
    let mut command = command.arg(completions);
    // What follows `--` is for a program that is run.
    let mut given = std::env::args_os().peekable();
    let own = std::iter::from_fn(|| given.next_if(|argument| argument != "--"));
    let mut arguments = Vec::from_iter(own.filter_map(|argument| respelt(&command, argument)));
    arguments.extend(given);
    let matches = command
        .try_get_matches_from_mut(arguments)
        .unwrap_or_else(|error| exit_with(&error));
    if let Some(&shell) = matches.get_one::<Shell>("completions") {
        let name = command.get_bin_name().unwrap_or_default().to_owned();
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, name, &mut script);
        std::process::exit(std::io::stdout().write_all(&script).is_err().into());
    }
    matches
}

/// Turns LLVM's spellings into clap's: `-name` for `--name`, and `--switch=true` or `=false`.
fn respelt(command: &clap::Command, argument: OsString) -> Option<OsString> {
    let Some(text) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
        return Some(argument);
    };
    let text = text.strip_prefix('-').unwrap_or(text);
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let option = command.get_arguments().find(|option| {
        option.get_long() == Some(name)
            || option
                .get_all_aliases()
                .is_some_and(|aliases| aliases.contains(&name))
    });
    let is_switch = option.is_some_and(|option| !option.get_action().takes_values());
    match value {
        "false" | "0" if is_switch => None,
        "true" | "1" if is_switch => Some(format!("--{name}").into()),
        _ if option.is_some() || matches!(name, "help" | "version") => {
            Some(format!("--{text}").into())
        }
        _ => Some(argument),
    }
}

pub(super) fn exit_with(error: &clap::Error) -> ! {
    // There is nowhere left to report a failure to print.
    let _ = error.print();
    std::process::exit(error.use_stderr().into())
}
