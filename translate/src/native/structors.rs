//! The lists of functions that run before and after `main`.

use inkwell::module::Linkage;
use opforge::Result;

use crate::correspondence::names::variable::{CONSTRUCTORS, DESTRUCTORS};
use crate::llvm::{Alignment, Global, Module, Value};

/// The priority of a function that asks for none. LLVM lowers greater ones to it.
const DEFAULT_PRIORITY: u64 = 65535;

/// One entry of a list.
pub(super) struct Structor<'c> {
    priority: u64,
    pub function: Value<'c>,
    /// A symbol without which the linker is to drop the entry.
    data: Option<Global<'c>>,
}

/// Removes a list from the module, and gives its entries in the order in which constructors run.
/// Destructors run in the opposite one.
pub(super) fn take<'c>(module: &Module<'c>, list: &str) -> Vec<Structor<'c>> {
    let entries = module.remove_variable(list.as_bytes());
    let entries = (0..).map_while(|index| entries?.member(index));
    let structors = entries.filter_map(|entry| {
        Some(Structor {
            priority: entry.member(0)?.as_u64()?.min(DEFAULT_PRIORITY),
            function: entry
                .member(1)
                .filter(|&function| function.ty().zero().ok() != Some(function))?,
            data: entry.member(2).and_then(Value::as_global),
        })
    });
    // An entry belongs to the module that defines its data.
    let is_ours = |structor: &Structor| structor.data.is_none_or(Global::is_defined_here);
    let mut structors = Vec::from_iter(structors.filter(is_ours));
    structors.sort_by_key(|structor| structor.priority);
    structors
}

/// Puts each entry in ELF's `.init_array` or `.fini_array`.
///
/// The C API can only have LLVM use the older `.ctors` and `.dtors`, which some linkers pass
/// over in silence, so that the functions never run.
pub(super) fn move_to_sections(module: &Module) -> Result<()> {
    let alignment = Alignment::new(module.pointer_size_and_byte_order().0.into())?;
    for (list, section) in [(CONSTRUCTORS, ".init_array"), (DESTRUCTORS, ".fini_array")] {
        for Structor {
            priority,
            function,
            data,
        } in take(module, list)
        {
            let slot = module.add_variable(b"", function.ty(), Some(0))?;
            if let Some(alignment) = alignment {
                slot.set_alignment(alignment)?;
            }
            slot.set_initializer(Some(function));
            slot.set_linkage(Linkage::Private);
            match priority {
                DEFAULT_PRIORITY => slot.set_section(section.as_bytes())?,
                _ => slot.set_section(format!("{section}.{priority}").as_bytes())?,
            }
            if let Some(comdat) = data.and_then(Global::comdat) {
                slot.set_comdat(comdat);
            }
        }
    }
    Ok(())
}
