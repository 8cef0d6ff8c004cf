# mirt's side of likelihood.ts: ANSWERS.csv and OURS.csv in, the comparison out.
suppressMessages(library(mirt))
files <- commandArgs(trailingOnly = TRUE)
answers <- read.csv(files[1])
ours <- read.csv(files[2])
n <- ncol(answers)
fit <- function(type, model = 1, ...) {
  mirt(answers, model, type, quadpts = 61, verbose = FALSE, technical = list(NCYCLES = 3000), ...)
}
report <- function(name, m) {
  cat(sprintf("%-26s log likelihood %.2f, %d parameters, AIC %.1f\n",
    name, logLik(m), extract.mirt(m, "nest"), extract.mirt(m, "AIC")))
}
errors <- function(m, name) sapply(coef(m, printSE = TRUE)[1:n], function(item) item["SE", name])

values <- fit("4PL", pars = "values")
for (name in c("a1", "d", "g", "u")) values$value[values$name == name] <- ours[[name]]
report("mirt at our estimates", fit("4PL", pars = values, TOL = NaN))
report("mirt Rasch", fit("Rasch"))
two <- fit("2PL", SE = TRUE)
report("mirt 2PL", two)

# Priors like ours: mirt's are on the logits of guess and of 1 - slip.
priors <- sprintf(
  "F = 1-%d\nPRIOR = (1-%d, a1, lnorm, %f, 0.3), (1-%d, g, norm, %f, 0.9), (1-%d, u, norm, %f, 0.9)",
  n, n, mean(log(ours$a1)), n, mean(qlogis(ours$g)), n, mean(qlogis(ours$u)))
four <- fit("4PL", mirt.model(priors), SE = TRUE)
report("mirt 4PL with like priors", four)
at <- coef(four, simplify = TRUE)$items
cat(sprintf("Median SE %-5s ours %.3f, mirt 4PL %.3f, mirt 2PL %s\n", c("slope", "guess", "slip"),
  sapply(ours[c("a1_se", "g_se", "u_se")], median),
  c(median(errors(four, "a1")),
    median(errors(four, "logit(g)") * at[, "g"] * (1 - at[, "g"])),
    median(errors(four, "logit(u)") * at[, "u"] * (1 - at[, "u"]))),
  c(sprintf("%.3f", median(errors(two, "a1"))), "none", "none")), sep = "")
cat(sprintf("Median slope    ours %.2f, mirt 4PL %.2f, mirt 2PL %.2f\n",
  median(ours$a1), median(at[, "a1"]), median(coef(two, simplify = TRUE)$items[, "a1"])))
