program teams
  use omp_lib
  integer :: chosen, parts, value, wrong, sizes
  integer, save :: own
  !$omp threadprivate(own)
  chosen = 0; parts = 0; wrong = 0; sizes = 0
  !$omp parallel private(value) proc_bind(spread)
  own = omp_get_thread_num()
  !$omp master
  chosen = chosen + 1
  !$omp end master
  !$omp barrier
  !$omp masked filter(omp_get_num_threads() - 1)
  chosen = chosen + 10
  !$omp end masked
  !$omp sections reduction(+:parts)
  parts = parts + 1
  !$omp section
  parts = parts + 20
  !$omp section
  parts = parts + 300
  !$omp end sections
  !$omp single
  value = 42
  !$omp end single copyprivate(value)
  !$omp flush
  !$omp critical (tally)
  if (value /= 42 .or. own /= omp_get_thread_num()) wrong = wrong + 1
  !$omp end critical (tally)
  !$omp end parallel
  !$omp parallel num_threads(3) reduction(+:sizes)
  !$omp parallel if(wrong > 0) reduction(+:sizes)
  sizes = sizes + 1
  !$omp end parallel
  !$omp end parallel
  print *, chosen, parts, wrong, sizes
  ! prints: 11 321 0 3
end program
