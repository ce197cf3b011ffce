import json

import pytest

from hexjourney.cli.main import main


def rehearse(capsys, *arguments):
    code = main(["rehearse", *map(str, arguments)])
    printed = capsys.readouterr()
    return code, printed.out, printed.err


def test_one_seed_gives_one_result_whatever_the_number_of_workers(campaign_path, capsys):
    before, fight = (
        campaign_path.read_bytes(),
        (campaign_path, "--encounter", "roadside ambush", "--runs", 60, "--json"),
    )
    one, three = (json.loads(rehearse(capsys, *fight, "--seed", 4, "--workers", n)[1]) for n in (1, 3))
    assert one == three and (one["runs"], one["seed"]) == (60, 4)
    assert one["win"] + one["loss"] + one["stalemate"] == pytest.approx(1)
    assert one["intervals"]["win"][0] <= one["win"] <= one["intervals"]["win"][1]
    assert campaign_path.read_bytes() == before


def test_a_route_is_rehearsed_with_a_trials_log(campaign_path, capsys):
    _, out, _ = rehearse(capsys, campaign_path, "--route", "2,2", "5,2", "--runs", 5, "--log", "worst", "--workers", 1)
    assert all(words in out for words in ("The party arrives", "0202 to 0502", "Gets lost", "Travel", "5 trials"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--encounter", "Tea party"), "no encounter called “Tea party”"),
        (("--encounter", "Wolf pack", "--runs", 0), "from 1 to 100,000 runs"),
        (("--encounter", "Wolf pack", "--system", "chess"), "is not installed"),
        (("--encounter", "Wolf pack", "--log", "1001"), "from 1 to 1,000"),
        (("--route", "-1,2", "5,2"), "“-1,2” is not a hex"),
    ],
)
def test_bad_input_gets_one_plain_line(campaign_path, capsys, arguments, reason):
    code, out, err = rehearse(capsys, campaign_path, *arguments, "--workers", 1)
    assert (code, out, err.count("\n")) == (1, "", 1) and reason in err
