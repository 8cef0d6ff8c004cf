# Hands over a test from the package CDM: its answers, students by items, and its expert Q-matrix.
paths <- commandArgs(trailingOnly = TRUE)
request <- jsonlite::read_json(paths[1])

data(data.ecpe, fraction.subtraction.data, fraction.subtraction.qmatrix, package = "CDM")
test <- switch(request$set,
  fraction = list(answers = fraction.subtraction.data, q = fraction.subtraction.qmatrix),
  ecpe = list(answers = data.ecpe$data[, -1], q = data.ecpe$q.matrix)
)
jsonlite::write_json(lapply(test, as.matrix), paths[2])
