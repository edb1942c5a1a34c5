"""The spreadsheet on the board: the prices, the table of working, and a formula bar."""
