//! The law of a turn, as `--steps` gives it.

use cfinite_games::{Steps, SymbolicSteps};
use cfinite_poly::Context;

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::setup::Setup;

pub const LAW_HELP: &str = "The law of a turn: 1,-1 or 1..6 (equally likely), 1:1/3,-1:2/3, \
    1:60%,-1:40%, 1:p,-1:q (symbolic), or dice such as d6, 2d6+1 and 4d6kh3. The step `reset` \
    empties the pile";

/// The text of a LAW, typed or from a file.
#[derive(Debug)]
pub struct Law {
    /// What was typed.
    name: String,
    text: String,
}

impl Law {
    pub fn new(setup: &Setup, argument: &str) -> Result<Self> {
        let is_law = |name: &str| {
            SymbolicSteps::is_symbolic(name) || Steps::parse_with(name, &setup.quick()).is_ok()
        };
        let input = Input::from_argument_noting(argument, &setup.context, is_law)
            .map_err(|failure| failure.about("--steps"))?;
        let text = input.parse(|text| Ok::<_, Failure>(text.to_owned()))?;
        Ok(Self { name: argument.to_owned(), text })
    }

    pub fn is_symbolic(&self) -> bool {
        SymbolicSteps::is_symbolic(&self.text)
    }

    /// The law, as `parse` reads it.
    pub fn read<T>(
        &self,
        setup: &Setup,
        parse: impl Fn(&str, &Context) -> Result<T, cfinite_games::Error>,
    ) -> Result<T> {
        let read = Input::typed(&self.text).parse(|text| parse(text, &setup.context));
        read.map_err(|failure| failure.about("--steps"))
    }

    /// The rules in a few words. In a table, all rows share one title.
    pub fn title(&self, row: Option<u64>, target: u64, start: u64) -> String {
        match row {
            Some(_) => format!("steps {}, start {start}", self.name),
            None => format!("steps {}, target {target}, start {start}", self.name),
        }
    }
}
