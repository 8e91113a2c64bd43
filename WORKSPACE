workspace(name = "otbn_pqc")

load("//rules:repositories.bzl", "otbn_pqc_repositories")

otbn_pqc_repositories()
