//! `cfinite paper`

use cfinite_games::paper::{self, Conjecture, Exclusion, ExpansionCoefficient, Statement, Status};

use crate::arguments::Argument;
use crate::commands::sequences::describe::add_excluded;
use crate::failure::Result;
use crate::report::{Report, SIGNIFICANT_DIGITS, Value, counted};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite paper
  cfinite paper --expansion 5
  cfinite paper --conjecture 100";

/// Recompute each statement of "Game of Pure Chance with Restricted Boundary"
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Paper {
    /// Also give the coefficients c_0 to c_R of the asymptotic series of the first player's chance
    #[arg(long, value_name = "R")]
    expansion: Option<Argument>,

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
        let last = setup.optional("--expansion", &self.expansion)?;
        let expansion = last.map(|last| expand(setup, last)).transpose()?;
        let mut report = setup.report();
        let parts = [
            ("statements", paper::verify_with(&setup.context)?),
            ("theorem", paper::verify_theorem_with(&setup.context)?),
        ];
        add_statements(&parts, &mut report);
        report.say(
            "The paper's conjecture is proved in docs/theorem.md. The proof rests on Chudnovsky's \
             theorem, and no human referee has checked it.",
        );
        if let Some(expansion) = expansion {
            add_expansion(setup, &expansion, &mut report)?;
        }
        if let Some(exclusion) = exclusion {
            add_exclusion(&exclusion, &mut report);
        }
        Ok(report)
    }
}

/// Adds lists of statements, each with its key.
fn add_statements(lists: &[(&str, Vec<Statement>)], report: &mut Report) {
    let mut rows = Vec::new();
    for (key, statements) in lists {
        let mut entries = Vec::new();
        for statement in statements {
            let (name, status, detail) = (statement.name(), statement.status(), statement.detail());
            report.line(name, status.to_string()).remark(format!("({detail})"));
            let parts =
                [("name", name.to_owned()), ("status", status.to_string()), ("detail", detail)];
            rows.push(parts.iter().map(|(_, words)| words.as_str().into()).collect());
            entries.push(Value::record(parts.map(|(key, words)| (key, words.into()))));
        }
        report.key(key, Value::List(entries));
    }
    if report.is_csv() {
        report.table("statements", &["name", "status", "detail"], rows);
    }
    let all = || lists.iter().flat_map(|(_, statements)| statements);
    let [confirmed, corrected, failed] = [Status::Confirmed, Status::Corrected, Status::Failed]
        .map(|status| all().filter(|statement| statement.status() == status).count());
    report.say(format!("{confirmed} confirmed, {corrected} corrected, {failed} failed."));
    if failed > 0 {
        report.answer_no();
    }
}

/// The coefficients up to the `last`, which comes first so that a limit refuses it at once.
fn expand(setup: &Setup, last: usize) -> Result<Vec<ExpansionCoefficient>> {
    let share = setup.share((last as u64).saturating_add(1));
    let rows = (0..=last).rev().map(|r| ExpansionCoefficient::new_with(r, &share.context));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    rows.reverse();
    Ok(rows)
}

fn add_expansion(
    setup: &Setup,
    expansion: &[ExpansionCoefficient],
    report: &mut Report,
) -> Result<()> {
    report.say(
        "The first player's chance at target n has the asymptotic series \
         (1 + c_0/(2n+1)^2 + c_1/(2n+1)^4 + ...)/2, where K = Gamma(1/4)^2/(4*sqrt(pi)).",
    );
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for coefficient in expansion {
        let value = coefficient.value_with(SIGNIFICANT_DIGITS, &setup.context)?;
        let value = Value::Decimal(value.decimal(SIGNIFICANT_DIGITS)?);
        let formula = Value::Formula(coefficient.format(report.style().notation()));
        rows.push(vec![coefficient.index().into(), value.clone(), formula.clone()]);
        let rationals = Value::list(coefficient.rationals());
        entries.push(Value::record([
            ("rationals", rationals),
            ("formula", formula),
            ("value", value),
        ]));
    }
    report.table("expansion", &["r", "c_r", "Exactly"], rows);
    report.key("expansion", Value::List(entries));
    Ok(())
}

fn add_exclusion(exclusion: &Exclusion, report: &mut Report) {
    let (terms, prime, first) = (exclusion.terms(), exclusion.prime(), exclusion.first_target());
    report.say(format!(
        "The first player's chance was computed for {} from {first} on, modulo {prime}.",
        counted(terms, "target")
    ));
    report.say(format!(
        "Without the proof, that rules out these rules of order r that hold for n >= {first} + r."
    ));
    add_excluded(report, exclusion.excluded());
}
