//! The numbers that a glTF accessor stands for.

use super::damaged;
use super::document::{Document, size};
use crate::Unreadable;
use glam::{DVec4, Vec4};
use gltf::json::accessor::{ComponentType, GenericComponentType};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

/// A list of scalars or vectors. Only those that are asked for are read, so a long one costs nothing.
pub(super) struct Values<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: ComponentType,
    components: usize,
    is_normalized: bool,
}

impl<'a> Values<'a> {
    pub fn of(document: &'a Document, index: Index<Accessor>) -> Result<Self, Unreadable> {
        let accessor = document.get("accessor", index)?;
        let (Checked::Valid(GenericComponentType(component)), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged(format!("accessor {index} is of no known type")));
        };
        let (Some(view), None) = (accessor.buffer_view, &accessor.sparse) else {
            let message = format!("accessor {index} is sparse or empty, which the game does not read");
            return Err(Unreadable::new(message, "export it again without sparse accessors or compression"));
        };
        let (view, components) = (document.get("buffer view", view)?, shape.multiplicity());
        Ok(Self {
            bytes: document.view(view)?.get(accessor.byte_offset.map_or(0, size)..).unwrap_or_default(),
            count: size(accessor.count),
            stride: view.byte_stride.map_or(components * component.size(), |stride| stride.0),
            component,
            components,
            is_normalized: accessor.normalized,
        })
    }

    /// One of a list of indices.
    pub fn index(&self, at: usize) -> Result<usize, Unreadable> {
        Ok(self.read(at)?.x as usize)
    }

    /// One of a list of vectors. Components that it does not have are 0.
    pub fn vector(&self, at: usize) -> Result<Vec4, Unreadable> {
        let whole = match self.component {
            _ if !self.is_normalized => 1.0,
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 | ComponentType::F32 => 1.0,
        };
        Ok((self.read(at)? / whole).as_vec4())
    }

    fn read(&self, at: usize) -> Result<DVec4, Unreadable> {
        let missing = || damaged(format!("a triangle needs item {at} of a list that ends before it"));
        let start = at.checked_mul(self.stride).filter(|_| at < self.count);
        let item = start.and_then(|start| self.bytes.get(start..)?.get(..self.components * self.component.size()));
        let mut numbers = [0.0; 4];
        for (number, bytes) in numbers.iter_mut().zip(item.ok_or_else(missing)?.chunks(self.component.size())) {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << u8::BITS | u32::from(byte));
            *number = match self.component {
                ComponentType::I8 => (bits as i8).into(),
                ComponentType::I16 => (bits as i16).into(),
                ComponentType::F32 => f32::from_bits(bits).into(),
                ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits.into(),
            };
        }
        Ok(numbers.into())
    }
}
