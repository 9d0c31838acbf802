//! The numbers in a glTF's buffers.
//!
//! The `gltf` crate's own readers panic at a wrong offset and take positions only as floats. Its
//! loader wants every buffer and image, and is a feature that would compile the engine again.

use crate::terrain::Outcome;
use data_url::DataUrl;
use gltf::json::{
    Accessor, Index, Root,
    accessor::{ComponentType, GenericComponentType},
    buffer::View,
    validation::Checked::Valid,
};
use percent_encoding::percent_decode_str;
use std::{cell::OnceCell, path::Path};

const MISSING: &str = "has a mesh whose data is missing or of the wrong kind";

pub struct Buffers<'a> {
    root: &'a Root,
    /// The binary part of a GLB.
    own: &'a [u8],
    folder: &'a Path,
    /// Each is read when a mesh first needs it.
    loaded: Vec<OnceCell<Outcome<Vec<u8>>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, own: &'a [u8], folder: &'a Path) -> Self {
        Self { root, own, folder, loaded: vec![OnceCell::new(); root.buffers.len()] }
    }

    pub fn count(&self, accessor: Index<Accessor>) -> Outcome<usize> {
        Ok(self.root.get(accessor).ok_or(MISSING)?.count.0 as usize)
    }

    /// The first `N` numbers of each element.
    pub fn floats<const N: usize>(&self, accessor: Index<Accessor>) -> Outcome<Vec<[f32; N]>> {
        self.read(accessor, |number| number as f32)
    }

    pub fn read<T: Copy + Default, const N: usize>(
        &self,
        accessor: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Outcome<Vec<[T; N]>> {
        let accessor = self.root.get(accessor).ok_or(MISSING)?;
        let (Valid(GenericComponentType(kind)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(MISSING.into());
        };
        if shape.multiplicity() < N {
            return Err(MISSING.into());
        }
        let (count, width) = (accessor.count.0 as usize, kind.size() * shape.multiplicity());
        let element = |bytes: &[u8]| {
            std::array::from_fn(|part| {
                convert(number(&bytes[part * kind.size()..], kind, accessor.normalized))
            })
        };
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut all = match accessor.buffer_view {
            Some(view) => self.elements(view, offset, count, width)?.map(element).collect(),
            None => vec![[T::default(); N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let (count, at, values) = (sparse.count.0 as usize, &sparse.indices, &sparse.values);
            let Valid(kind) = at.component_type else { return Err(MISSING.into()) };
            let places = self.elements(at.buffer_view, at.byte_offset.0, count, kind.0.size())?;
            let values = self.elements(values.buffer_view, values.byte_offset.0, count, width)?;
            for (place, value) in places.zip(values) {
                *all.get_mut(number(place, kind.0, false) as usize).ok_or(MISSING)? =
                    element(value);
            }
        }
        Ok(all)
    }

    /// Each is at least `width` bytes long.
    fn elements(
        &self,
        view: Index<View>,
        offset: u64,
        count: usize,
        width: usize,
    ) -> Outcome<impl Iterator<Item = &[u8]>> {
        let view = self.root.get(view).ok_or(MISSING)?;
        let stride = view.byte_stride.map_or(width, |stride| stride.0.max(width));
        let length = count.saturating_sub(1).saturating_mul(stride).saturating_add(width);
        let bytes = (self.buffer(view.buffer.value())?)
            .get(view.byte_offset.map_or(0, |offset| offset.0) as usize..)
            .and_then(|bytes| bytes.get(..view.byte_length.0 as usize)?.get(offset as usize..))
            .and_then(|bytes| bytes.get(..length))
            .ok_or("has a mesh that reaches past the end of its data")?;
        Ok(bytes.chunks(stride).take(count))
    }

    fn buffer(&self, index: usize) -> Outcome<&[u8]> {
        let Some(uri) = &self.root.buffers.get(index).ok_or(MISSING)?.uri else {
            return Ok(self.own);
        };
        let loaded = self.loaded[index].get_or_init(|| match DataUrl::process(uri) {
            Ok(inline) => inline.decode_to_vec().map(|it| it.0).map_err(|_| MISSING.into()),
            Err(_) => {
                let name = percent_decode_str(uri).decode_utf8_lossy();
                super::whole(&self.folder.join(&*name))
                    .map_err(|cause| format!("needs `{name}`, which cannot be read: {cause}"))
            }
        });
        loaded.as_deref().map_err(String::clone)
    }
}

fn number(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> f64 {
    let two = || [bytes[0], bytes[1]];
    let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    let (number, full): (f64, f64) = match kind {
        ComponentType::F32 => return f32::from_le_bytes(four()).into(),
        ComponentType::U32 => return u32::from_le_bytes(four()).into(),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
    };
    if is_normalized { (number / full).max(-1.0) } else { number }
}
