//! A list in which each thing can be reached by a name of its own.

use std::collections::HashMap;

use crate::Error;

#[derive(Clone, Debug)]
pub(super) struct Named<T> {
    all: Vec<(String, T)>,
    indices: HashMap<String, usize>,
}

impl<T> FromIterator<(String, T)> for Named<T> {
    /// A name that is taken gets `#2`, `#3` and so on.
    fn from_iter<I: IntoIterator<Item = (String, T)>>(pairs: I) -> Self {
        let (mut all, mut indices, mut counts) =
            (Vec::from_iter(pairs), HashMap::new(), HashMap::new());
        for (index, (name, _)) in all.iter().enumerate() {
            indices.entry(name.clone()).or_insert(index);
        }
        for (index, (name, _)) in all.iter_mut().enumerate() {
            let given = name.clone();
            while *indices.entry(name.clone()).or_insert(index) != index {
                let count = counts.entry(given.clone()).or_insert(1);
                *count += 1;
                *name = format!("{given}#{count}");
            }
        }
        Self { all, indices }
    }
}

impl<T> Named<T> {
    pub fn iter(&self) -> impl Iterator<Item = &(String, T)> {
        self.all.iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.indices.get(name).map(|index| &self.all[*index].1)
    }

    pub fn find(&self, what: &'static str, name: &str) -> Result<&T, Error> {
        self.get(name).ok_or_else(|| Error::no_such_name(what, name, self.names()))
    }
}
