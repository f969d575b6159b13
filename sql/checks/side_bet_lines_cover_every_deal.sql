-- Every deal is paid on just one line, and a line's chance is its share of the combinations.
with lines as (
    select
        *,
        sum(probability) over pay_tables as whole,
        combinations / sum(combinations) over pay_tables as share
    from side_bet_lines
    window pay_tables as (partition by bet, game, pay_table)
)

select *
from lines
where abs(whole - 1) > 1e-12 or abs(probability - share) > 1e-12
