program schedules
  integer :: i, j, s(8), none, digits
  s = 0; none = 0; digits = 0
  !$omp parallel reduction(+:s)
  !$omp do schedule(static, 3)
  do i = 1, 100; s(1) = s(1) + i; end do
  !$omp end do nowait
  !$omp do schedule(monotonic: dynamic, 4)
  do i = 100, 1, -3; s(2) = s(2) + i; end do
  !$omp do schedule(guided)
  do i = -5, 20; s(3) = s(3) + i; end do
  !$omp do schedule(runtime)
  do i = 1, 3; s(4) = s(4) + i; end do
  !$omp do schedule(auto) collapse(2)
  do i = 1, 4
    do j = 10, 2, -4; s(5) = s(5) + i * j; end do
  end do
  !$omp do
  do i = 1, none; s(6) = s(6) + 1; end do
  !$omp do schedule(dynamic)
  do i = 1, none; s(7) = s(7) + 1; end do
  !$omp do schedule(static, 50)
  do i = 1, 3; s(8) = s(8) + i; end do
  !$omp do ordered schedule(dynamic)
  do i = 1, 9
    !$omp ordered
    digits = digits * 10 + i
    !$omp end ordered
  end do
  !$omp end parallel
  print *, s, digits
  ! prints: 5050 1717 195 6 180 0 0 6 123456789
end program
