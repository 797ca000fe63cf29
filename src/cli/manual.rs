//! `inarow completions` and `inarow man`, both made from the definitions behind `--help`.

use std::io::{self, Write};

use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Result, flags};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow completions bash >> ~/.bash_completion
  inarow completions fish > ~/.config/fish/completions/inarow.fish")]
pub(super) struct CompletionArgs {
    shell: Shell,
}

pub(super) fn completions(args: &CompletionArgs, program: Command) -> Result {
    let mut program = with_suggestions(program).mut_subcommands(with_suggestions);
    // The generator panics if a write fails, so it gets a buffer and not a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "inarow", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn with_suggestions(command: Command) -> Command {
    command.mut_args(|arg| match flags::suggestions(&arg) {
        Some(values) => arg.value_parser(PossibleValuesParser::new(values)),
        None => arg,
    })
}

const MAN_INTRODUCTION: &str = r".SH SYNOPSIS
.B inarow
.RI [ COMMAND ]\ [ OPTIONS ]
.SH DESCRIPTION
Play with the arrow keys and Enter.
The key u undoes, s saves, ? teaches the rules, and Esc offers everything else.
Every move is autosaved, and Continue on the menu returns to the game.
.PP
Each command has a section below.
The Debian package has the whole manual in /usr/share/doc/inarow, starting at README.md.
.SH FILES
.B inarow config
prints which config.toml is in use, and where the games are kept.
";

/// One page, with a section for each subcommand.
pub(super) fn man_page(program: Command) -> Result {
    let mut page = Vec::new();
    let overview = Man::new(program.clone().disable_help_subcommand(true));
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    page.extend(MAN_INTRODUCTION.as_bytes());
    overview.render_options_section(&mut page)?;
    let examples = program.get_after_help().cloned().unwrap_or_default();
    write_verbatim(&mut page, "USAGE", &examples.to_string())?;
    for command in program
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let name = format!("inarow {}", command.get_name());
        let help = command
            .clone()
            .bin_name(&name)
            .term_width(MAN_COLUMNS)
            .render_help();
        write_verbatim(&mut page, &name.to_uppercase(), &help.to_string())?;
    }
    Ok(io::stdout().write_all(&page)?)
}

/// What is left of an 80-column terminal beside the page's margin.
const MAN_COLUMNS: usize = 72;

fn write_verbatim(page: &mut Vec<u8>, heading: &str, text: &str) -> io::Result<()> {
    writeln!(page, ".SH \"{heading}\"\n.nf")?;
    for line in text.lines() {
        writeln!(page, r"\&{}", line.replace('\\', r"\e").replace('-', r"\-"))?;
    }
    writeln!(page, ".fi")
}
