//! Weights are typed in kilograms and kept in whole grams, so that sums never drift.

use serde::{Deserialize, Serialize};
use std::fmt;

const MOST_KILOGRAMS: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Grams(pub i64);

impl TryFrom<f64> for Grams {
    type Error = String;

    fn try_from(kilograms: f64) -> Result<Self, String> {
        match kilograms {
            0.0..=MOST_KILOGRAMS => Ok(Self((kilograms * 1000.0).round() as i64)),
            _ => Err(format!("a weight must be from 0 to {MOST_KILOGRAMS} kg, not {kilograms}")),
        }
    }
}

impl From<Grams> for f64 {
    fn from(weight: Grams) -> Self {
        weight.0 as f64 / 1000.0
    }
}

impl fmt::Display for Grams {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            grams @ ..1000 => write!(f, "{grams} g"),
            grams => write!(f, "{} kg", (grams as f64 / 100.0).round() / 10.0),
        }
    }
}
