"""`otbn report`: a campaign's figures, beside the paper's and the peers'."""
