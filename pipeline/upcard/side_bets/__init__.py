"""Side bets: pay tables as data, priced exactly over deals with ranks and suits."""
