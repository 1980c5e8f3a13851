"""The HTTP API of `artsdata serve`: Pender's routes, our data, and the keys and background work behind them."""
