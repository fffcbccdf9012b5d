//! The sizes and positions in calls of matrix and vector intrinsics.
//!
//! LLVM's verifier checks most of them too, but does not say which call is wrong.

use opforge::dialects::llvm::{
    IntrMatrixMultiplyOp, IntrVectorExtractOp, IntrVectorInsertOp, OnMatrix,
};
use opforge::{Module, Op, Result, Value, bail};

pub(super) fn check_dimensions(ir: &Module, op: Op) -> Result<()> {
    if let Some(product) = op.cast::<IntrMatrixMultiplyOp>(ir) {
        let rows = product.lhs_rows(ir);
        let inner = product.lhs_columns(ir);
        check_matrix(ir, product.lhs(ir), rows, inner)?;
        check_matrix(ir, product.rhs(ir), inner, product.rhs_columns(ir))?;
        check_matrix(ir, product.res(ir), rows, product.rhs_columns(ir))
    } else if let Some(sized) = op.cast::<OnMatrix>(ir) {
        // A store has no result, and takes the matrix first.
        let matrix = op.results(ir).next().unwrap_or(op.operands(ir)[0]);
        check_matrix(ir, matrix, sized.rows(ir), sized.columns(ir))
    } else if let Some(insert) = op.cast::<IntrVectorInsertOp>(ir) {
        check_part(ir, insert.dstvec(ir), insert.srcvec(ir), insert.pos(ir))
    } else if let Some(extract) = op.cast::<IntrVectorExtractOp>(ir) {
        check_part(ir, extract.srcvec(ir), extract.res(ir), extract.pos(ir))
    } else {
        Ok(())
    }
}

fn check_matrix(ir: &Module, matrix: Value, rows: i32, columns: i32) -> Result<()> {
    let ty = matrix.ty(ir);
    let [rows, columns] = [rows, columns].map(i32::cast_unsigned);
    if ty.is_scalable(ir) || ty.element_count(ir) != Some(u64::from(rows) * u64::from(columns)) {
        bail!(
            "needs {rows} by {columns} elements for a matrix, but has {}",
            ty.display(ir)
        );
    }
    Ok(())
}

fn check_part(ir: &Module, whole: Value, part: Value, position: i64) -> Result<()> {
    let whole = whole.ty(ir);
    let part = part.ty(ir);
    let position = position.cast_unsigned();
    let [whole_lanes, part_lanes] = [whole, part].map(|ty| ty.element_count(ir).unwrap_or(0));
    if !position.is_multiple_of(part_lanes) {
        bail!(
            "needs a position that is a multiple of the part's {part_lanes} lanes, not {position}"
        );
    }
    // A fixed part of a scalable vector may fit on some processors and not on others.
    if whole.is_scalable(ir) == part.is_scalable(ir)
        && position.saturating_add(part_lanes) > whole_lanes
    {
        bail!(
            "has a {} at position {position}, which runs past the end of {}",
            part.display(ir),
            whole.display(ir)
        );
    }
    Ok(())
}
