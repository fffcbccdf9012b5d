program copies
  integer :: i, base, last, total, top, lanes
  integer, allocatable :: table(:)
  base = 5; total = 0; top = 0; lanes = 0
  table = [1, 2, 3]
  !$omp parallel do firstprivate(base, table) lastprivate(last) reduction(+:total) reduction(max:top)
  do i = 1, 30
    last = i + base
    total = total + table(mod(i, 3) + 1)
    top = max(top, mod(i * 7, 31))
  end do
  !$omp simd reduction(+:lanes) simdlen(4)
  do i = 1, 10; lanes = lanes + i; end do
  !$omp parallel do simd reduction(+:lanes)
  do i = 1, 10; lanes = lanes + i; end do
  print *, last, total, top, lanes
  ! prints: 35 60 30 110
end program
