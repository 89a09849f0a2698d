//! `queens strategies`.

use anyhow::Result;
use comfy_table::{Table, presets};
use queens::{Ability, Kernel};

use crate::{Outcome, output};

/// List the strategies, the kernels that this processor can run, and the graphics cards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens strategies")]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(["strategy", "idea", "time", "space", "commands"]);
        for about in queens::every_strategy().map(|strategy| strategy.about()) {
            let commands = [
                ("count", about.can(Ability::Count)),
                ("pawns count", about.can(Ability::Pawns)),
                ("solve", about.can(Ability::Count) && about.can(Ability::Steps)),
                ("trace", about.can(Ability::Steps)),
                ("find", about.can(Ability::Find)),
            ];
            let commands =
                Vec::from_iter(commands.into_iter().filter_map(|(command, is_able)| is_able.then_some(command)));
            table.add_row([about.name, about.idea, about.time, about.space, &commands.join(", ")]);
        }
        table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
        let kernels: Vec<&str> = Kernel::available().map(Kernel::name).collect();
        output::print_line(format_args!(
            "{}\n\nKernels here, fastest first: {}",
            table.trim_fmt(),
            kernels.join(", ")
        ))?;
        let cards = queens::cards();
        output::print(|out| {
            writeln!(out, "Graphics cards, for --kernel gpu:{}", if cards.is_empty() { " none found" } else { "" })?;
            cards.iter().try_for_each(|card| {
                let obstacle = card.obstacle.as_ref().map(|why| format!(". It cannot count: {why}"));
                writeln!(out, "  gpu:{}  {}{}", card.number, card.description, obstacle.unwrap_or_default())
            })
        })?;
        Ok(Outcome::Done)
    }
}
