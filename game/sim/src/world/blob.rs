//! A list that a scene keeps on one line, where a `Vec` would take several for each item.

use bytemuck::Pod;
use fyrox_core::visitor::{BinaryBlob, prelude::*};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blob<T>(pub Vec<T>);

impl<T: Pod> Visit for Blob<T> {
    /// As bytes, since Fyrox writes past its buffer if a line ends in the middle of an item.
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes: Vec<u8> = bytemuck::cast_slice(&self.0).into();
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        self.0 = bytemuck::pod_collect_to_vec(&bytes);
        Ok(())
    }
}
