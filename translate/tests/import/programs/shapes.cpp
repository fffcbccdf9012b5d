// Virtual calls, exceptions, templates and a static member.
#include <cstdio>

struct Shape {
  static inline int alive = 0;
  Shape() { ++alive; }
  virtual ~Shape() { --alive; }
  virtual int area() const = 0;
};

template <class Length> struct Square : Shape {
  Length side;
  explicit Square(Length side) : side(side) {
    if (side < 0) throw side;
  }
  int area() const override { return side * side; }
};

int main() {
  int total = 0;
  const int sides[] = {3, -1, 4};
  for (int side : sides) {
    try {
      Shape *shape = new Square<int>(side);
      total += shape->area();
      delete shape;
    } catch (int refused) {
      std::printf("caught %d\n", refused);
    }
  }
  std::printf("%d %d\n", total, Shape::alive);
}
