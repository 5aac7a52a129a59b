//! `cfinite paper`

use cfinite_games::paper::{Conjecture, Exclusion, Statement, Status, verify_with};

use crate::arguments::Argument;
use crate::commands::sequences::describe::add_excluded;
use crate::failure::Result;
use crate::report::{Report, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite paper
  cfinite paper --conjecture 100";

/// Recompute each statement of "Game of Pure Chance with Restricted Boundary"
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Paper {
    /// Also list the holonomic rules that N terms of the first player's chance rule out
    #[arg(long, value_name = "N")]
    conjecture: Option<Argument>,

    /// Take those terms from this target on, to rule out rules that start later [default: 1]
    #[arg(long, value_name = "TARGET", requires = "conjecture")]
    from: Option<Argument>,
}

impl Paper {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let first_target = setup.optional("--from", &self.from)?;
        let exclusion = setup.optional("--conjecture", &self.conjecture)?.map(|terms| {
            let conjecture = Conjecture::new(terms).context(&setup.context);
            first_target.into_iter().fold(conjecture, Conjecture::first_target).search()
        });
        let exclusion = exclusion.transpose()?;
        let mut report = setup.report();
        add_statements(&verify_with(&setup.context)?, &mut report);
        if let Some(exclusion) = exclusion {
            add_exclusion(&exclusion, &mut report);
        }
        Ok(report)
    }
}

fn add_statements(statements: &[Statement], report: &mut Report) {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for statement in statements {
        let (name, status, detail) = (statement.name(), statement.status(), statement.detail());
        report.line(name, status.to_string()).remark(format!("({detail})"));
        let parts = [("name", name.to_owned()), ("status", status.to_string()), ("detail", detail)];
        rows.push(parts.iter().map(|(_, words)| words.as_str().into()).collect());
        entries.push(Value::record(parts.map(|(key, words)| (key, words.into()))));
    }
    if report.is_csv() {
        report.table("statements", &["name", "status", "detail"], rows);
    }
    report.key("statements", Value::List(entries));
    let [confirmed, corrected, failed] = [Status::Confirmed, Status::Corrected, Status::Failed]
        .map(|status| statements.iter().filter(|statement| statement.status() == status).count());
    report.say(format!("{confirmed} confirmed, {corrected} corrected, {failed} failed."));
    if failed > 0 {
        report.answer_no();
    }
}

fn add_exclusion(exclusion: &Exclusion, report: &mut Report) {
    let (terms, prime, first) = (exclusion.terms(), exclusion.prime(), exclusion.first_target());
    report.say(format!(
        "The first player's chance was computed for {} from {first} on, modulo {prime}.",
        counted(terms, "target")
    ));
    report.say(format!(
        "That rules out, over the rationals, these rules of order r that hold for n >= {first} + r."
    ));
    add_excluded(report, exclusion.excluded());
}
