program atomics
  integer :: i, count, ticket, tickets, seen, cell, old
  real(8) :: halves
  count = 0; tickets = 0; halves = 0
  !$omp parallel do private(ticket) reduction(+:tickets)
  do i = 1, 1000
    !$omp atomic capture
    count = count + 1
    ticket = count
    !$omp end atomic
    tickets = tickets + ticket
    !$omp atomic update
    halves = halves + 0.5d0
    !$omp atomic write seq_cst
    cell = 7
  end do
  !$omp atomic capture
  old = cell
  cell = 9
  !$omp end atomic
  !$omp atomic read
  seen = cell
  print *, count, tickets, int(halves), old, seen
  ! prints: 1000 500500 500 7 9
end program
