//! What is wrong with a file that a designer wrote.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// One fault, shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub file: PathBuf,
    /// Counted from 1, which also stands for the file as a whole.
    pub line: usize,
    /// The field at fault, such as `device.needs.0`, or nothing if no one field is.
    pub key: String,
    pub cause: String,
}

impl Problem {
    pub fn in_file(file: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self {
            file: file.as_ref().to_owned(),
            line: 1,
            key: String::new(),
            cause: cause.to_string(),
        }
    }

    /// The same problem, with its file named from `folder` if it lies below that.
    pub fn seen_from(&self, folder: &Path) -> Self {
        Self { file: self.file.strip_prefix(folder).unwrap_or(&self.file).into(), ..self.clone() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file.display(), self.line, self.cause)
    }
}

impl std::error::Error for Problem {}

/// Everything that stopped a load, a line each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}
