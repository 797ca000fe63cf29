//! `inarow completions` and `inarow man`, both made from the definitions behind `--help`.

use super::Result;
use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow completions bash > ~/.local/share/bash-completion/completions/inarow
  inarow completions fish > ~/.config/fish/completions/inarow.fish")]
pub(super) struct CompletionArgs {
    shell: Shell,
}

pub(super) fn completions(args: &CompletionArgs, mut program: Command) -> Result {
    // The generator panics if a write fails, so it gets a buffer and not a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "inarow", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each subcommand.
pub(super) fn man_page(program: Command) -> Result {
    let mut page = Vec::new();
    let overview = Man::new(program.clone().disable_help_subcommand(true));
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    overview.render_options_section(&mut page)?;
    let examples = program.get_after_help().cloned().unwrap_or_default();
    write_verbatim(&mut page, "EXAMPLES", &examples.to_string())?;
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
