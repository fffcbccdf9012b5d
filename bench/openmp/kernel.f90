! Many rounds of a shared loop and of a reduction, so that the cost of starting each counts too.
program kernel
  integer, parameter :: n = 200000
  real(8), save :: a(n)
  real(8) :: total
  integer :: i, round
  a = 1; total = 0
  do round = 1, 1000
    !$omp parallel do
    do i = 1, n; a(i) = a(i) * 0.5d0 + i; end do
    !$omp parallel do reduction(+:total)
    do i = 1, n; total = total + a(i); end do
  end do
  print '(es12.5)', total
end program
