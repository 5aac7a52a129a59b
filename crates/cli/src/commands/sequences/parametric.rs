//! The commands on sequences, for text that they have refused and that has a parameter.

use cfinite::parametric::{Exceptions, Reader, Sequence, format_in};
use cfinite::{Context, Error, Proof, RationalFunction};
use cfinite_poly::Notation;

use super::Job;
use super::hadamard::Hadamard;
use super::layout::{Layout, say_guessed};
use super::prove::{Prove, add_sides, describe};
use super::show::{Show, add_formula};
use super::terms::{DEFAULT_COUNT, Terms};
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::report::{Format, Report, Value};
use crate::setup::Setup;

/// The answer with a parameter if the input has one, and else the `failure` without.
pub fn instead(job: &Job, setup: &Setup, failure: Failure) -> Result<Report> {
    let Cause::Other = failure.cause() else { return Err(failure) };
    let answer = match job {
        Job::Guess(command) => command.with_parameter(setup)?,
        Job::Show(command) => show(command, setup)?,
        Job::Terms(command) => terms(command, setup)?,
        Job::Hadamard(command) => hadamard(command, setup)?,
        Job::Prove(command) => prove(command, setup)?,
        _ => None,
    };
    answer.ok_or(failure)
}

/// A report whose numbers are functions of a parameter.
pub struct Writer {
    pub report: Report,
    parameter: char,
}

impl Writer {
    pub fn new(mut report: Report, parameter: Option<char>) -> Self {
        let parameter = parameter.unwrap_or('y');
        report.key("parameter", parameter.to_string());
        // A function of x is written in t.
        let name = if parameter == 'x' { 't' } else { parameter };
        match report.style().format {
            Format::Sage => report.statement(format!("{name} = var('{name}')")),
            Format::Sympy => report.statement(format!("{name} = symbols('{name}')")),
            _ => {}
        }
        Self { report, parameter }
    }

    fn value(&self, function: &RationalFunction) -> Value {
        match self.report.is_json() {
            true => function.into(),
            false => {
                Value::Formula(format_in(function, self.parameter, self.report.style().notation()))
            }
        }
    }

    pub fn list(&self, functions: &[RationalFunction]) -> Value {
        Value::list(functions.iter().map(|function| self.value(function)))
    }

    /// Says what happens at some values of the parameter, if there are any.
    fn add_exceptions(&mut self, key: &str, words: &str, values: &Exceptions) {
        self.report.key(key, Value::list(values.equations()));
        if !values.is_empty() {
            self.report.say(format!("{words} where {values}."));
        }
    }

    /// Adds the recurrence with its range, the signature and the generating function.
    pub fn describe(&mut self, sequence: &Sequence, context: &Context) -> Result<()> {
        sequence.offset().checked_add(sequence.complexity() as i64).ok_or(Error::IndexOverflow)?;
        let (style, from) = (self.report.style(), sequence.holds_from());
        // The starting values may pass a limit, so they come before any other writing.
        let has_rule = !self.report.is_json();
        let rule = has_rule.then(|| sequence.format_with(style.notation(), context)).transpose()?;
        let (rule, signature) = (rule.unwrap_or_default(), self.list(&sequence.signature()));
        let report = &mut self.report;
        if style.format == Format::Oeis {
            report.oeis_formula(rule + ".");
            report.oeis_formula(format!("G.f.: {}.", shown_function(sequence, Notation::Text)));
        } else {
            report.fact("offset", sequence.offset());
            report.fact("order", sequence.order());
            if style.is_code() {
                report.statement(rule);
            } else if has_rule {
                report.line(format!("Recurrence for n >= {from}"), Value::Formula(rule));
            }
            report.field(
                "signature",
                &format!("Signature (order {})", sequence.order()),
                signature,
            );
            report.fact("holds_from", from);
            report.field("generating_function", "Generating function", function(sequence, report));
        }
        self.add_exceptions("undefined_at", "The sequence is undefined", &sequence.undefined_at());
        Ok(())
    }
}

/// The generating function as a value of `report`.
pub fn function(sequence: &Sequence, report: &Report) -> Value {
    if !report.is_json() {
        return Value::Formula(shown_function(sequence, report.style().notation()));
    }
    let (numerator, denominator) = sequence.generating_function();
    Value::fraction(Value::list(&numerator), Value::list(&denominator))
}

/// In text it names its variable where the parameter could be taken for that.
fn shown_function(sequence: &Sequence, notation: Notation) -> String {
    let formula = sequence.format_generating_function(notation);
    match (notation, sequence.parameter()) {
        (Notation::Text, Some('x' | 'z' | 't')) => {
            format!("A({}) = {formula}", sequence.variable())
        }
        _ => formula,
    }
}

/// Whether `test` holds for the text of `input`.
pub fn passes(input: &Input, test: impl FnOnce(&str) -> bool) -> bool {
    input.parse(|text| Ok::<_, Failure>(test(text))).unwrap_or(false)
}

/// The inputs of these arguments with a reader for them, if one of them has a parameter.
fn inputs(
    setup: &Setup,
    layout: &Layout,
    arguments: &[&str],
) -> Result<Option<(Reader, Vec<Input>)>> {
    let reader = Reader::new(layout.reader(setup)?);
    let inputs =
        arguments.iter().map(|argument| setup.input(argument)).collect::<Result<Vec<_>>>()?;
    let has_parameter = inputs.iter().any(|input| passes(input, |text| reader.has_parameter(text)));
    Ok((has_parameter && layout.reads_whole_text()).then_some((reader, inputs)))
}

/// Reads a SEQ. If its rule has to be guessed, the report says so of `subject`.
fn read(reader: &Reader, input: &Input, subject: &str, report: &mut Report) -> Result<Sequence> {
    let reading = input.parse(|text| reader.sequence(text))?;
    if let Some(spare_terms) = reading.spare_terms() {
        say_guessed(report, subject, "terms", spare_terms);
    }
    Ok(reading.into_sequence())
}

/// The only SEQ of a command, if it has a parameter, and the beginning of its report.
fn only_sequence(
    setup: &Setup,
    layout: &Layout,
    argument: &str,
) -> Result<Option<(Sequence, Writer)>> {
    let Some((reader, inputs)) = inputs(setup, layout, &[argument])? else { return Ok(None) };
    let mut report = setup.report();
    let sequence = read(&reader, &inputs[0], "the sequence", &mut report)?;
    let writer = Writer::new(report, sequence.parameter());
    Ok(Some((sequence, writer)))
}

pub fn needs_numbers(option: &str) -> Failure {
    Failure::new(format!("{option} needs numbers as terms, and these have a parameter"))
}

fn show(command: &Show, setup: &Setup) -> Result<Option<Report>> {
    let Some((sequence, mut writer)) = only_sequence(setup, &command.layout, &command.sequence)?
    else {
        return Ok(None);
    };
    if command.digits.is_some() {
        return Err(needs_numbers("--digits"));
    }
    let form = sequence.closed_form_with(&setup.context)?;
    writer.describe(&sequence, &setup.context)?;
    let Some(form) = form else {
        writer.report.key("closed_form", Value::Missing);
        writer.report.say("No closed form in square roots was found.");
        return Ok(Some(writer.report));
    };
    let name = Some(sequence.name()).filter(|_| setup.style.format == Format::Oeis);
    add_formula(
        "Closed form",
        name,
        form.format(setup.style.notation()),
        form.holds_from(),
        &mut writer.report,
    );
    writer.add_exceptions("closed_form_fails_at", "The closed form fails", &form.fails_at());
    Ok(Some(writer.report))
}

fn terms(command: &Terms, setup: &Setup) -> Result<Option<Report>> {
    let Some((sequence, mut writer)) = only_sequence(setup, &command.layout, &command.sequence)?
    else {
        return Ok(None);
    };
    if command.modulus.is_some() {
        return Err(needs_numbers("--mod"));
    } else if command.digits.is_some() {
        return Err(needs_numbers("--digits"));
    } else if setup.style.format == Format::Oeis {
        return Err(needs_numbers("a b-file"));
    }
    let from = setup.optional("--from", &command.from)?.unwrap_or(sequence.offset());
    let count = setup.optional("--count", &command.count)?.unwrap_or(DEFAULT_COUNT);
    let terms = sequence.terms_with(from, count, &setup.context)?;
    writer.add_exceptions(
        "undefined_at",
        "Some term is undefined",
        &Exceptions::poles(&terms, writer.parameter),
    );
    let values = terms.iter().map(|term| writer.value(term)).collect();
    writer.report.terms(from.into(), Value::List(values));
    Ok(Some(writer.report))
}

fn hadamard(command: &Hadamard, setup: &Setup) -> Result<Option<Report>> {
    let arguments = [&*command.first, &*command.second];
    if arguments == ["-"; 2] {
        return Ok(None);
    }
    let Some((reader, inputs)) = inputs(setup, &command.layout, &arguments)? else {
        return Ok(None);
    };
    let mut report = setup.report();
    let first = read(&reader, &inputs[0], "the first sequence", &mut report)?;
    let second = read(&reader, &inputs[1], "the second sequence", &mut report)?;
    let mut writer = Writer::new(report, first.parameter().or(second.parameter()));
    writer.describe(&first.hadamard_with(&second, &setup.context)?, &setup.context)?;
    Ok(Some(writer.report))
}

pub fn prove(command: &Prove, setup: &Setup) -> Result<Option<Report>> {
    let (mut reader, mut report) = (Reader::new(command.layout.reader(setup)?), setup.report());
    let mut has_parameter = false;
    for definition in &command.definitions {
        let Some((name, text)) = definition.split_once('=') else { return Ok(None) };
        let (name, input) = (name.trim(), setup.input(text.trim())?);
        has_parameter |= passes(&input, |text| reader.has_parameter(text));
        let defined =
            read(&reader, &input, name, &mut report).and_then(|it| Ok(reader.define(name, it)?));
        reader = match defined {
            Err(_) if !has_parameter => return Ok(None),
            defined => defined.map_err(|failure| failure.about(&format!("--let {name}")))?,
        };
    }
    let claim = setup.input(&command.claim)?;
    if !has_parameter && !passes(&claim, |text| reader.claim_has_parameter(text)) {
        return Ok(None);
    }
    let reader = setup.optional("--from", &command.from)?.into_iter().fold(reader, Reader::start);
    let proof = claim.parse(|text| reader.prove(text))?;
    Ok(Some(verdict(&proof, report)))
}

/// The report on a claim with a parameter.
pub fn verdict(proof: &Proof, report: Report) -> Report {
    let mut writer = Writer::new(report, proof.parameter());
    let summary = match writer.report.has_key("guessed") {
        true => format!("{}, if the guess is right.", proof.summary().trim_end_matches('.')),
        false => proof.summary().to_owned(),
    };
    describe(proof, &summary, &mut writer.report);
    if let Some(([left, right], agreement)) = proof.parametric_sides().zip(proof.sides_agree_at()) {
        let (left, right) = (writer.value(left), writer.value(right));
        add_sides(left, right, &mut writer.report);
        writer.add_exceptions("sides_agree_at", "These agree only", &agreement);
    } else if let Some(poles) = proof.undefined_at() {
        writer.add_exceptions("undefined_at", "A side is undefined", poles);
    }
    writer.report
}
