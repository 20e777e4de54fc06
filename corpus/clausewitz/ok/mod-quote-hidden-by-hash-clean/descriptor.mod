name = "Ledger"
