//! The bytes in which a page and its worker tell each other about a world.
//!
//! Both run the same program, so the form has no version and is never saved. It is not serde's, because
//! declarations hold `&'static str`, and because a derived form would become a promise to users.
//!
//! A worker may run a stranger's code, so reading trusts nothing: it never panics, and takes no more
//! memory than the bytes justify.

mod data;

use std::cell::Cell;

use crate::keep_name;

/// Values hold lists of values, and reading them recurses.
const DEEPEST_LIST: u32 = 32;

/// A value that can be sent.
pub trait Wire: Sized {
    /// Appends it to `out`.
    fn put(&self, out: &mut Vec<u8>);

    /// Reads one from the start of `bytes`, and leaves the rest there.
    fn take(bytes: &mut &[u8]) -> Option<Self>;

    /// Appends many. Bytes override this and the next, so that they are copied in one piece.
    fn put_all(all: &[Self], out: &mut Vec<u8>) {
        all.iter().for_each(|one| one.put(out));
    }

    /// Reads `count` of them.
    fn take_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        (0..count).map(|_| Self::take(bytes)).collect()
    }
}

/// The bytes of `value`.
pub fn encode(value: &impl Wire) -> Vec<u8> {
    let mut out = Vec::new();
    value.put(&mut out);
    out
}

/// The value that `bytes` are, with nothing left over.
pub fn decode<Value: Wire>(mut bytes: &[u8]) -> Option<Value> {
    Value::take(&mut bytes).filter(|_| bytes.is_empty())
}

/// Makes a struct [`Wire`], from the names of all its fields.
#[macro_export]
#[doc(hidden)]
macro_rules! wire_struct {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, out);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::take(bytes)?),* })
            }
        }
    )*};
}

/// Makes an enum [`Wire`], from all its variants, with any names for their fields.
#[macro_export]
#[doc(hidden)]
macro_rules! wire_enum {
    ($($name:ident { $($variant:ident $(($($field:ident),*))?),* })*) => {$(
        const _: () = {
            enum Tag { $($variant),* }

            impl $crate::wire::Wire for $name {
                fn put(&self, out: &mut Vec<u8>) {
                    match self {$(
                        Self::$variant $(($($field),*))? => {
                            out.push(Tag::$variant as u8);
                            $($($crate::wire::Wire::put($field, out);)*)?
                        }
                    )*}
                }

                fn take(bytes: &mut &[u8]) -> Option<Self> {
                    let tag = *bytes.split_off_first()?;
                    $(if tag == Tag::$variant as u8 {
                        $($(let $field = $crate::wire::Wire::take(bytes)?;)*)?
                        return Some(Self::$variant $(($($field),*))?);
                    })*
                    None
                }
            }
        };
    )*};
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(bytes.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

numbers!(u32, u64, usize, i128, f64);

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: Wire),*> Wire for ($($item,)*) {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$index.put(out);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($item::take(bytes)?,)*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2));

impl Wire for u8 {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        bytes.split_off_first().copied()
    }

    fn put_all(all: &[Self], out: &mut Vec<u8>) {
        out.extend_from_slice(all);
    }

    fn take_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        bytes.split_off(..count).map(<[u8]>::to_vec)
    }
}

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        u8::take(bytes).map(|byte| byte != 0)
    }
}

impl Wire for char {
    fn put(&self, out: &mut Vec<u8>) {
        u32::from(*self).put(out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_u32(u32::take(bytes)?)
    }
}

fn put_slice<Item: Wire>(items: &[Item], out: &mut Vec<u8>) {
    items.len().put(out);
    Item::put_all(items, out);
}

impl<Item: Wire> Wire for Vec<Item> {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self, out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });
        let (count, depth) = (usize::take(bytes)?, DEPTH.replace(DEPTH.get() + 1));
        let items = if depth < DEEPEST_LIST { Item::take_all(count, bytes) } else { None };
        DEPTH.set(depth);
        items
    }
}

/// Like a name, each distinct list is kept once.
impl<Item: Wire + Send + Sync + 'static> Wire for &'static [Item] {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self, out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let before = *bytes;
        let items = Vec::take(bytes)?;
        Some(crate::names::keep_list(&before[..before.len() - bytes.len()], items))
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self.as_bytes(), out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(Vec::take(bytes)?).ok()
    }
}

impl Wire for &'static str {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self.as_bytes(), out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        String::take(bytes).map(|name| keep_name(&name))
    }
}

impl<Inner: Wire> Wire for Option<Inner> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        if let Some(inner) = self {
            inner.put(out);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { Inner::take(bytes).map(Some) } else { Some(None) }
    }
}

impl<Good: Wire, Bad: Wire> Wire for Result<Good, Bad> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_ok().put(out);
        match self {
            Ok(good) => good.put(out),
            Err(bad) => bad.put(out),
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { Good::take(bytes).map(Ok) } else { Bad::take(bytes).map(Err) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Picture, Raster, Rect, Shape, Value};

    #[test]
    fn a_picture_arrives_whole_or_not_at_all() {
        let cells = Raster::from_fn(Rect::new(0.0, 1.0, f64::INFINITY, 3.0), 3, 2, |x, y| {
            Color::ramp((x + y) as f64 / 4.0)
        });
        let picture = Picture::from(cells.framed(Color::BLACK))
            .under(Shape::line([(0.0, 0.5), (2.0, 3.0)]).stroke(Color::WHITE, 0.1).faded(0.5))
            .under(Picture::text("später", (1.0, 2.0), 3.0, Color::WHITE));
        let bytes = encode(&picture);
        assert_eq!(decode(&bytes), Some(picture));
        assert!((0..bytes.len()).all(|end| decode::<Picture>(&bytes[..end]).is_none()));
    }

    #[test]
    fn a_false_length_and_endless_nesting_are_refused() {
        assert_eq!(decode::<Vec<Value>>(&encode(&usize::MAX)), None);
        assert_eq!(decode::<Vec<Color>>(&encode(&usize::MAX)), None);
        let one_more = encode(&Value::List(vec![Value::Null]));
        let nested = |depth| [one_more[..one_more.len() - 1].repeat(depth), vec![0]].concat();
        assert!(decode::<Value>(&nested(5)).is_some());
        assert_eq!(decode::<Value>(&nested(1_000_000)), None);
    }
}
