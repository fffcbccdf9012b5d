! An allocatable array, an allocatable string and a common block.
program series
  implicit none
  integer, allocatable :: terms(:)
  character(len=:), allocatable :: label
  integer :: factor, total, i
  common /settings/ factor

  factor = 3
  label = 'sum'
  allocate(terms(10))
  terms = [(factor * i, i = 1, 10)]
  total = sum(terms)
  print '(a, 1x, i0)', label, total
end program
