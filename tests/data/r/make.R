# Writes the files beside it, which hold one small made-up study in each of R's forms: Rscript make.R
suppressMessages({library(SummarizedExperiment); library(edgeR)})

counts <- outer(1:4, 1:6, function(gene, sample) as.integer(100 * gene + (sample * (gene + 1))^2 %% 37))
dimnames(counts) <- list(paste0("g", 1:4), paste0("S", 1:6))
counts[2, 3] <- NA
samples <- data.frame(
  diagnosis = factor(rep(c("tumour", "normal"), 3), c("tumour", "normal")),
  smoker = c(TRUE, NA, FALSE, TRUE, NA, FALSE),
  row.names = colnames(counts)
)
genes <- data.frame(symbol = c("TP53", "EGFR", "MYC", NA), row.names = rownames(counts))
ranges <- setNames(GRanges("chr1", IRanges(1:4, width = 9), symbol = genes$symbol), rownames(counts))
assays <- list(logs = log2(counts), counts = counts)

saveRDS(counts, "matrix.rds")
saveRDS(Matrix::Matrix(counts, sparse = TRUE), "sparse.rds")
saveRDS(data.frame(gene = rownames(counts), counts, row.names = NULL), "frame.rds")
saveRDS(list(abundance = counts / 7, counts = counts, countsFromAbundance = "no"), "tximport.rds")
saveRDS(samples, "samples.rds")
save(counts, samples, file = "workspace.RData")
saveRDS(ExpressionSet(counts, AnnotatedDataFrame(samples), AnnotatedDataFrame(genes)), "expression_set.rds")
saveRDS(SummarizedExperiment(assays, colData = samples, rowData = genes), "experiment.rds")
saveRDS(SummarizedExperiment(assays, colData = samples, rowRanges = ranges), "ranged_experiment.rds")
dge <- DGEList(replace(counts, is.na(counts), 0L), samples = samples, genes = genes)
dge$counts <- counts
saveRDS(dge, "dge_list.rds")
