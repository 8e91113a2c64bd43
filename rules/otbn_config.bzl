"""The build setting behind --//rules:otbn_config."""

OtbnConfigInfo = provider(doc = "The configuration of the rules that name none.", fields = ["name"])

def _otbn_config_flag_impl(ctx):
    return OtbnConfigInfo(name = ctx.build_setting_value)

otbn_config_flag = rule(
    implementation = _otbn_config_flag_impl,
    build_setting = config.string(flag = True),
)
