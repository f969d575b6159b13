from .bankroll.cost import Cost as Cost
from .bankroll.cost import cost as cost
from .bankroll.games import game_payoffs as game_payoffs
from .bankroll.kelly import Kelly as Kelly
from .bankroll.kelly import kelly as kelly
from .bankroll.payoffs import Payoffs as Payoffs
from .bankroll.plan import Plan as Plan
from .bankroll.plan import plan as plan
from .bankroll.progressions import Progressions as Progressions
from .bankroll.progressions import progressions as progressions
from .bankroll.ruin import Ruin as Ruin
from .bankroll.ruin import ruin as ruin
from .counting.analysis import Counting as Counting
from .counting.analysis import count as count
from .counting.simulating import simulate as simulate
from .exact.bulk import solve_shoes as solve_shoes
from .exact.solution import Solution as Solution
from .exact.solution import solve as solve
from .game.charts import Chart as Chart
from .game.indices import Index as Index
from .game.rules import Rules as Rules
from .game.systems import System as System
from .side_bets.analysis import SideBet as SideBet
from .side_bets.analysis import side_bet as side_bet
from .simulation.results import Simulation as Simulation
from .support.errors import UpcardError as UpcardError

__version__: str
