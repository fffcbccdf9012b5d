program reductions
  integer :: i, factorial, least, bits, grid(2:3, -1:0)
  integer(16) :: wide
  integer, allocatable :: bins(:)
  logical :: every, odd
  complex :: z
  factorial = 1; least = 99; bits = 0; grid = 1; wide = 0; every = .true.; odd = .false.; z = 0
  allocate(bins(0:2)); bins = 10
  !$omp parallel do reduction(*:factorial) reduction(min:least) reduction(ieor:bits) &
  !$omp reduction(.and.:every) reduction(.neqv.:odd) reduction(+:z, wide, bins, grid)
  do i = 1, 10
    factorial = factorial * i; least = min(least, 50 - i); bits = ieor(bits, i)
    every = every .and. i < 11; odd = odd .neqv. i > 7
    z = z + cmplx(i, -1); wide = wide + 2_16**70
    bins(mod(i, 3)) = bins(mod(i, 3)) + i; grid(3, -1) = grid(3, -1) + i
  end do
  print *, factorial, least, bits, every, odd, nint(z%re), nint(z%im), wide / 2_16**69
  ! prints: 3628800 40 11 T T 55 -10 20
  !$omp parallel
  call tally(bins)
  !$omp end parallel
  print *, bins, grid
  ! prints: 30 34 27 1 56 1 1
contains
  ! The loop belongs to the caller's team.
  subroutine tally(counts)
    integer :: counts(:), k
    !$omp do reduction(+:counts)
    do k = 0, 5; counts(mod(k, 3) + 1) = counts(mod(k, 3) + 1) + 1; end do
  end subroutine
end program
