//! Typed indices into the lists of one scene.

macro_rules! define_id {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub(crate) fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            /// The index in the scene's list.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

define_id! {
    /// Identifies an element of [`Scene::objects`](super::Scene::objects).
    ObjectId
}

define_id! {
    /// Identifies an element of [`Scene::walls`](super::Scene::walls). Ids are ordered like the source text.
    WallId
}

define_id! {
    /// Identifies an element of [`Scene::links`](super::Scene::links).
    LinkId
}
