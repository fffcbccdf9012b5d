program tasks
  integer :: i, digits, squares(6), early
  digits = 0
  !$omp parallel
  !$omp single
  do i = 1, 6
    !$omp task firstprivate(i) depend(inout: digits) if(i /= 4)
    digits = digits * 10 + i
    !$omp end task
  end do
  !$omp taskwait
  early = digits
  !$omp taskgroup
  do i = 1, 6
    !$omp task firstprivate(i) final(i > 3) priority(i)
    !$omp taskyield
    squares(i) = i * i
    !$omp end task
  end do
  !$omp end taskgroup
  print *, early, sum(squares)
  ! prints: 123456 91
  !$omp end single
  !$omp end parallel
end program
