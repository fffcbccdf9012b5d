! Copying a descriptor takes room on the stack of the thread that makes the task, but not for good.
program many_tasks
  integer :: i, total
  integer, allocatable :: row(:)
  row = [1, 2, 3]; total = 0
  !$omp parallel
  !$omp master
  do i = 1, 100000
    !$omp task firstprivate(row) if(mod(i, 1000) == 0)
    !$omp atomic
    total = total + row(2)
    !$omp end task
  end do
  !$omp end master
  !$omp end parallel
  print *, total
  ! prints: 200000
end program
