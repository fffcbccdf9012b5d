// Computed gotos, variadic arguments, a constructor, bit fields and a recursive type.
#include <stdarg.h>
#include <stdio.h>

struct step {
  unsigned opcode : 2;
  int operand : 12;
  const struct step *next;
};

static const struct step steps[] = {{0, 8, steps + 1}, {0, -2, steps + 2}, {1, 7, steps + 3}, {2}};

__attribute__((constructor)) static void greet(void) { puts("ready"); }

int run(const struct step *step) {
  static const void *handlers[] = {&&add, &&multiply, &&stop};
  int total = 0;
  goto *handlers[step->opcode];
add:
  total += step->operand, step = step->next;
  goto *handlers[step->opcode];
multiply:
  total *= step->operand, step = step->next;
  goto *handlers[step->opcode];
stop:
  return total;
}

static long double sum(int count, ...) {
  va_list rest;
  va_start(rest, count);
  long double total = 0.25L;
  while (count--) total += va_arg(rest, double);
  va_end(rest);
  return total;
}

int main(void) { printf("%d %.2Lf\n", run(steps), sum(2, 4.0, 6.25)); }
