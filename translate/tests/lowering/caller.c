// Calls, and is called by, the functions of interface.mlir.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int32_t *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
} Matrix;

typedef struct {
  int32_t sum;
  struct {
    int32_t *allocated, *aligned;
    int64_t offset, size, stride;
  } column;
} Summary;

void _mlir_ciface_summarize(Summary *result, Matrix *view);

void _mlir_ciface_report(Matrix *view) {
  printf("reported %d columns\n", (int)view->sizes[1]);
}

int main(void) {
  int32_t numbers[16] = {0, 1, 2, 3, 2, 5, 6, 7, 8, 9, 10, 11, 10, 13, 14, 15};
  // Every second number of two rows of eight, from the third on.
  Matrix view = {numbers, numbers, 2, {2, 3}, {8, 2}};
  Summary summary;
  _mlir_ciface_summarize(&summary, &view);
  printf("sum %d, first column %d %d\n", summary.sum, summary.column.aligned[0], summary.column.aligned[1]);
  free(summary.column.allocated);
}
