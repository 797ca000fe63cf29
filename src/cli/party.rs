//! `inarow party`: Bingo for a group, on the screen if there is one and otherwise line by line.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::input::Lines;
use super::{Flags, Printer, Result, interrupt, play};
use crate::app::{Event, Hosted, Hosting, Start};
use crate::group::party::{Command, FREE, HostCommand, PartyCard, Stage, View};
use crate::group::{Offer, Setting};
use crate::lobby::{ClientMessage, ServerMessage};
use crate::runtime::{Delivery, Mailbox};
use crate::server;
use crate::store::Settings;
use crate::text::{Phrase, ToPhrase, fold_to_ascii, joined, printable_name, tr};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Guests scan the QR code with a phone, or come in by ssh. For those without a phone, see `inarow cards`.
A party that was left goes on at the next start, under the same link.

Examples:
  inarow party
  inarow party --listen 0.0.0.0:8080 --plain")]
pub(super) struct Args {
    /// Where phones connect [default: port 8222 on this machine's networks]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
}

enum Message {
    Line(String),
    Party(Delivery),
    /// Standard input has ended. The party goes on, since its host may be a script.
    NoMoreLines,
}

impl From<Delivery> for Message {
    fn from(delivery: Delivery) -> Self {
        Self::Party(delivery)
    }
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let config = flags.config()?;
    if play::has_screen(flags) {
        return play::launch(config, Start::Party(args.listen), flags);
    }
    Printer(config.settings.language()).warn_of_all(&config.warnings);
    host_line_by_line(args.listen, &config.settings)
}

fn host_line_by_line(address: Option<SocketAddr>, settings: &Settings) -> Result {
    let (printer, (sender, messages)) = (Printer(settings.language()), mpsc::channel());
    let mailbox = Mailbox::new(sender.clone());
    let hosting = Hosting {
        what: Hosted::Party(address),
        language: printer.0,
        name: String::new(),
        is_on_network: settings.online.network,
    };
    let connection = server::host(hosting, mailbox.clone(), Box::new(drop))?;
    interrupt::on_interrupt(move |_| mailbox.close())?;
    let next_line = read_on_request(sender);

    let (mut shown, mut choices): (Option<View>, Vec<Offer<Command>>) = (None, Vec::new());
    let mut is_reading = false;
    loop {
        // A line is read only once the answers to the line before are printed, so a script keeps in step.
        let message = messages.try_recv().or_else(|_| {
            is_reading = is_reading || next_line.send(()).is_ok();
            messages.recv()
        });
        match (message, &shown) {
            (Err(_) | Ok(Message::Party(Delivery::Close)), _) => return Ok(()),
            (Ok(Message::Party(Delivery::Event(event))), _) => match event {
                Event::Listening(invitation) => {
                    let address = invitation.addresses[0];
                    printer.say(joined![
                        tr!("party.open"),
                        "\n",
                        invitation.link(address),
                        "\n",
                        invitation.command(address),
                        "\n",
                        tr!("party.plain_help")
                    ])?
                }
                Event::Lobby(ServerMessage::EnteredParty(view) | ServerMessage::Party(view)) => {
                    news(shown.as_ref(), &view)
                        .into_iter()
                        .try_for_each(|line| printer.say(line))?;
                    if shown.insert(view).hall.stage == Stage::Ended {
                        return Ok(());
                    }
                }
                Event::Warning(why)
                | Event::Lobby(ServerMessage::Refusal(why) | ServerMessage::Notice(why)) => {
                    printer.say(why)?
                }
                _ => {}
            },
            (Ok(Message::Line(line)), Some(view)) => {
                is_reading = false;
                match parse(&line, view, &choices) {
                    Some(Request::Quit) => return Ok(()),
                    Some(Request::Send(command)) => {
                        connection.send(ClientMessage::InParty(command))
                    }
                    Some(Request::Choices) => {
                        choices = all_choices(view);
                        let numbered = (1..)
                            .zip(&choices)
                            .map(|(number, choice): (u32, _)| joined![number, "  ", choice.label]);
                        printer.say(Phrase::list(
                            numbered.chain([tr!("party.plain_words")]),
                            "\n",
                        ))?;
                    }
                    None => {
                        printer.say(tr!("party.plain_unknown", line = printable_name(&line)))?
                    }
                }
            }
            (Ok(Message::Line(_) | Message::NoMoreLines), _) => {}
        }
    }
}

/// Reads one line of standard input each time that it is asked to.
fn read_on_request(sender: Sender<Message>) -> Sender<()> {
    let (requests, asked) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = Lines::new(io::stdin());
        for () in asked {
            // Sending fails only once the party has ended.
            let _ = sender.send(
                lines
                    .next()
                    .ok()
                    .flatten()
                    .map_or(Message::NoMoreLines, Message::Line),
            );
        }
    });
    requests
}

enum Request {
    Send(Command),
    Choices,
    Quit,
}

fn parse(line: &str, view: &View, choices: &[Offer<Command>]) -> Option<Request> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let ascii =
        |text: &str| String::from_iter(text.trim().chars().map(fold_to_ascii)).to_lowercase();
    Some(Request::Send(match &*ascii(word) {
        "?" | "help" => return Some(Request::Choices),
        "q" | "quit" => return Some(Request::Quit),
        "" => view.next_step()?.command,
        "check" => HostCommand::check(rest).into(),
        "join" => Command::Join(rest.to_owned()),
        "call" | "mark" => view.command_for(ascii(rest).parse().ok()?),
        "bingo" => Command::Claim,
        number => choices
            .get(number.parse::<usize>().ok()?.checked_sub(1)?)?
            .command
            .clone(),
    }))
}

fn all_choices(view: &View) -> Vec<Offer<Command>> {
    let of_setting = |setting: Setting<_>| {
        let others = setting
            .choices
            .into_iter()
            .enumerate()
            .filter(move |(at, _)| *at != setting.chosen);
        others.map(move |(_, (choice, rules))| {
            Offer::new(
                joined![setting.label, ": ", choice],
                HostCommand::SetRules(rules).into(),
            )
        })
    };
    let settings = view.settings().into_iter().flat_map(of_setting);
    view.next_step()
        .into_iter()
        .chain(settings)
        .chain(view.offers())
        .chain(view.removals())
        .collect()
}

/// The lines that say how `view` differs from the one `before` it.
fn news(before: Option<&View>, view: &View) -> Vec<Phrase> {
    let (hall, mut lines) = (&*view.hall, Vec::new());
    let was_here = |name: &String| {
        before.is_some_and(|it| it.hall.players.iter().any(|row| row.name == *name))
    };
    lines.extend(
        hall.players
            .iter()
            .filter(|row| !was_here(&row.name))
            .map(|row| joined!["+ ", row.name]),
    );
    if before.is_none_or(|it| it.hall.subtitle() != hall.subtitle()) {
        lines.push(hall.subtitle());
    }
    let is_new_call = before.is_some_and(|it| it.hall.calls.len() < hall.calls.len());
    let call = hall
        .calls
        .last()
        .filter(|_| is_new_call)
        .map(|&number| tr!("party.called", number = hall.rules.call_name(number)));
    lines.extend(call.filter(|call| *call != view.headline()));
    let is_new_headline = before.is_none_or(|it| it.headline() != view.headline());
    lines.extend(is_new_headline.then(|| view.headline()));
    if is_new_headline && matches!(hall.stage, Stage::Won | Stage::Ended) {
        let scores = hall
            .players
            .iter()
            .filter(|row| row.score > 0)
            .map(|row| format!("{} {}", row.name, row.score));
        lines.push(joined![
            tr!("party.scores"),
            ": ",
            Phrase::list(scores, ", ")
        ]);
    }
    let own = view
        .card()
        .filter(|&card| before.and_then(View::card) != Some(card));
    lines.extend(own.map(|(card, marks)| card_as_text(card, marks).to_phrase()));
    lines
}

fn card_as_text(card: PartyCard, marks: u32) -> String {
    let cell = |(at, number): (usize, u8)| {
        let (face, mark) = (
            if number == FREE {
                String::new()
            } else {
                number.to_string()
            },
            if marks >> at & 1 == 1 { '*' } else { ' ' },
        );
        format!("{face:>3}{mark}{}", if at % 5 == 4 { "\n" } else { "" })
    };
    card.0.into_iter().enumerate().map(cell).collect()
}
